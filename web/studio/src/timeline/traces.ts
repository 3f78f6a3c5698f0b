/** Which curves the curve editor shows, and the heights that they need. */
import { useMemo, useState } from 'react';
import { studio, type Track, useStudio } from '#model';
import { type Curve, curvesOf, drawn, type Handle, handlesOf, rangeOf } from './curves.ts';
import { idOf } from './keys.ts';
import { type Span, useTimeline } from './store.ts';

const SAMPLES = 300;
const MOST_TRACKS = 6;

/** An imported clip keys every property of every joint, and most of those lie flat. */
const varies = ({ keys }: Track): boolean =>
  keys.some(({ value }) =>
    value.some((each, i) => Math.abs(each - (keys[0]?.value[i] ?? 0)) > 1e-4),
  );

/** The channel that was picked, or else those of the selected nodes, or else of the selected keys. */
function useShownTracks(): Track[] {
  const tracks = useStudio((state) => state.tracks);
  const selection = useStudio((state) => state.selection);
  const channel = useTimeline((state) => state.channel);
  const [keys] = useState(useTimeline.getState().selected);
  return useMemo(() => {
    const ofNodes = tracks.filter(({ node }) => selection.includes(node));
    const choices = [
      tracks.filter((track) => track.channel === channel),
      ofNodes.filter(varies),
      ofNodes,
      tracks.filter((track) => track.keys.some(({ time }) => keys.has(idOf(track.channel, time)))),
      tracks.slice(0, 1),
    ];
    return choices.find(({ length }) => length > 0)?.slice(0, MOST_TRACKS) ?? [];
  }, [tracks, selection, channel, keys]);
}

/** A curve with what is drawn of it: its heights at even times, and its selected keys' handles. */
export interface Trace extends Curve {
  heights: number[];
  handles: Handle[];
}

export function useTraces({ from, to }: Span): Trace[] {
  const tracks = useShownTracks();
  const isFlat = useStudio((state) => state.outline?.space === '2d');
  const selected = useTimeline((state) => state.selected);
  const sampled = useMemo(
    () =>
      tracks.flatMap((track, index) => {
        const values = studio
          .sample(track.channel, from, to, SAMPLES)
          .map((value) => drawn(track, value));
        return curvesOf(track, isFlat, index).map((curve) => ({
          ...curve,
          heights: values.map((value) => value[curve.axis] ?? 0),
        }));
      }),
    [tracks, isFlat, from, to],
  );
  return sampled.map((curve) => {
    const { channel, keys } = curve.track;
    const handles = keys.flatMap((key, index) => {
      const next = keys[index + 1];
      const isNear = next && [key, next].some(({ time }) => selected.has(idOf(channel, time)));
      return isNear ? handlesOf(curve, key, next) : [];
    });
    return { ...curve, handles };
  });
}

/** By channel. Each fills the height, or a small turn would lie flat beside a long stride. */
export function rangesOf(traces: readonly Trace[]): Map<string, Span> {
  const heights = new Map<string, number[]>();
  for (const { track, heights: own, handles } of traces) {
    const earlier = heights.get(track.channel) ?? [];
    heights.set(track.channel, [...earlier, ...own, ...handles.map(({ value }) => value)]);
  }
  return new Map([...heights].map(([channel, all]) => [channel, rangeOf(all)]));
}
