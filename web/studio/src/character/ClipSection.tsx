import { Plus, TriangleAlert } from 'lucide-react';
import { type ReactElement, type ReactNode, useRef } from 'react';
import { type ClipSummary, type Command, type Gesture, studio, useStudio } from '#model';
import {
  ActionItem,
  Button,
  Checkbox,
  formatNumber,
  IconButton,
  Menu,
  MenuItem,
  NumberField,
  Select,
  Separator,
  Slider,
  TextField,
  titleOf,
} from '#ui';
import { Row, Section } from '../inspector/parts.tsx';
import { showDialog } from '../shell/dialogs.ts';
import { provideMotion, useBorrowed } from '../timeline/borrowed.ts';
import { renameClip, unusedClipName } from '../timeline/clips.ts';
import { clipOnShow, useTimeline } from '../timeline/store.ts';

type Recipe = NonNullable<ClipSummary['recipe']>;

const KNOBS = [
  { name: 'speed', min: 0.25, max: 3 },
  { name: 'stride', min: 0.1, max: 2 },
  { name: 'energy', min: 0, max: 2 },
] as const;
const TWO_PLACES = { minimumFractionDigits: 2 };
const GRIDS = ['12', '24', '30', '60'].map((value) => ({
  value,
  label: `${value} frames a second`,
}));

const remake = (clip: string, { motion }: Recipe, change: object): Command =>
  ({ do: 'motion', motion, clip, ...change }) as Command;

/** The sliders of a generated clip, which is made again as they move. */
function Tuning({ clip, recipe }: { clip: string; recipe: Recipe }): ReactElement {
  const isFront = useStudio((state) => state.outline?.creature?.facing === 'front');
  const gesture = useRef<Gesture>(undefined);
  if (recipe.edited) {
    return (
      <>
        <p className="note">
          <TriangleAlert />
          You have edited this clip, so it no longer follows the body or the sliders.
        </p>
        <Button
          onPress={() =>
            studio.run(remake(clip, recipe, { replace: true }), { label: 'Make the clip again' })
          }
        >
          Discard the edits and make it again
        </Button>
      </>
    );
  }
  return (
    <>
      {KNOBS.map(({ name, min, max }) => (
        <Slider
          key={name}
          label={titleOf(name)}
          {...{ min, max, step: 0.05, value: recipe[name], format: TWO_PLACES }}
          onChange={(value) => {
            gesture.current ??= studio.begin(`Change ${name}`);
            gesture.current.preview([remake(clip, recipe, { [name]: value })]);
          }}
          onChangeEnd={() => {
            gesture.current?.commit();
            gesture.current = undefined;
          }}
        />
      ))}
      {isFront && ['walk', 'run'].includes(recipe.motion) && (
        <Row label="Sideways" help="Whether it walks to the right, or on the spot.">
          <Checkbox
            aria-label="Sideways"
            isSelected={recipe.sideways ?? false}
            onChange={(sideways) => studio.run(remake(clip, recipe, { sideways }))}
          />
        </Row>
      )}
    </>
  );
}

/** For a clip that came from another file, the form that takes it from there again. */
function Retargeting({ clip }: { clip: ClipSummary }): ReactNode {
  const files = useBorrowed((borrowed) => borrowed.get(clip.name));
  if (!files) return null;
  const ask = async (): Promise<void> => {
    const given = {
      file: await provideMotion(files),
      name: clip.name,
      in_place: true,
      loop: clip.loop,
    };
    showDialog({ kind: 'command', name: 'retarget', given });
  };
  return <Button onPress={() => void ask()}>Trim, loop or turn the motion…</Button>;
}

function AddMotionMenu(): ReactElement {
  const isCreature = useStudio((state) => Boolean(state.outline?.creature));
  const shape = useStudio(
    (state) =>
      state.registry?.commands
        .find(({ name }) => name === 'motion')
        ?.fields.find(({ name }) => name === 'motion')?.shape,
  );
  const motions = isCreature && shape?.form === 'choice' ? shape.choices : [];
  const add = (motion: string): void => {
    const clip = unusedClipName(motion);
    if (studio.run({ do: 'motion', motion, clip } as Command, { label: `Add ${motion}` })) return;
    studio.showClip(clip);
    studio.play();
  };
  return (
    <Menu trigger={<IconButton icon={Plus} label="Add a clip or a motion" />}>
      <ActionItem id="clip.new" />
      <ActionItem id="file.add-motion" />
      {motions.length > 0 && <Separator />}
      {motions.map((motion) => (
        <MenuItem key={motion} label={titleOf(motion)} onAction={() => add(motion)} />
      ))}
    </Menu>
  );
}

export function ClipSection(): ReactNode {
  const clip = useStudio((state) => (state.mode === 'animate' ? clipOnShow(state) : undefined));
  const fps = useTimeline((state) => state.fps);
  if (!clip) return null;
  const { name, recipe, groundSpeed } = clip;
  const setLength = (length: number): void => {
    // A clip is never shorter than its keys, so below that they are squeezed into it.
    if (studio.run({ do: 'clip', clip: name, length }, { label: 'Set the length' })) return;
    const duration = clipOnShow(useStudio.getState())?.duration ?? 0;
    if (duration > length + 1e-3) {
      const squeeze = () =>
        studio.run({ do: 'clip', clip: name, speed: duration / length }, { label: 'Retime' });
      studio.notify('info', `The keys of ${name} run to ${formatNumber(duration)} s.`, {
        label: `Squeeze them into ${formatNumber(length)} s`,
        run: squeeze,
      });
    }
  };
  return (
    <Section title="Clip" extra={<AddMotionMenu />}>
      <Row label="Name">
        <TextField
          label="Name of the clip"
          value={name}
          onChange={(typed) => renameClip(name, typed.trim())}
        />
      </Row>
      {recipe && <Tuning key={name} clip={name} recipe={recipe} />}
      <Retargeting clip={clip} />
      <Row label="Length">
        <NumberField
          label="Length"
          unit="s"
          min={0.05}
          step={0.05}
          value={clip.duration}
          onChange={setLength}
        />
        <Checkbox
          isSelected={clip.loop}
          onChange={(loop) =>
            studio.run({ do: 'clip', clip: name, loop }, { label: 'Set looping' })
          }
        >
          Loops
        </Checkbox>
      </Row>
      <Row label="Snap to" help="The grid that keys and the playhead land on.">
        <Select
          label="Snap to"
          options={GRIDS}
          value={String(fps)}
          onChange={(to) => useTimeline.setState({ fps: Number(to) })}
        />
      </Row>
      {groundSpeed > 0 && (
        <p className="muted">
          In your game, move it {formatNumber(groundSpeed)} units a second, and its feet will not
          slide.
        </p>
      )}
    </Section>
  );
}
