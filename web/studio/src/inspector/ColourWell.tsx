import { type ReactElement, useRef } from 'react';
import * as Aria from 'react-aria-components';
import type { Value } from '#model';
import { clamp, type Scrub } from '#ui';

const CHANNELS = ['red', 'green', 'blue'] as const;

interface ColourWellProps {
  label: string;
  /** Red, green and blue, from 0 to 1. */
  value: Value;
  onScrub: () => Scrub<Value>;
}

/** A colour, with a picker. All that is done while the picker is open is one step of history. */
export function ColourWell({ label, value, onScrub }: ColourWellProps): ReactElement {
  const scrub = useRef<Scrub<Value>>(undefined);
  const bytes = value.map((share) => Math.round(255 * clamp(share, 0, 1)));
  const colour = Aria.parseColor(`rgb(${bytes.join(', ')})`);
  const change = (picked: Aria.Color): void => {
    const rgb = picked.toFormat('rgb');
    scrub.current ??= onScrub();
    scrub.current.move(
      CHANNELS.map((channel) => Number((rgb.getChannelValue(channel) / 255).toFixed(4))),
    );
  };
  const finish = (): void => {
    scrub.current?.end();
    scrub.current = undefined;
  };
  return (
    <Aria.DialogTrigger onOpenChange={finish}>
      <Aria.Button className="field colour-well" aria-label={`${label}: ${colour.toString('hex')}`}>
        <span style={{ background: colour.toString('css') }} />
        {colour.toString('hex')}
      </Aria.Button>
      <Aria.Popover className="popover" placement="left" offset={8}>
        <Aria.Dialog className="colour-picker" aria-label={label}>
          <Aria.ColorPicker defaultValue={colour.toFormat('hsb')} onChange={change}>
            <Aria.ColorArea colorSpace="hsb" xChannel="saturation" yChannel="brightness">
              <Aria.ColorThumb />
            </Aria.ColorArea>
            <Aria.ColorSlider colorSpace="hsb" channel="hue">
              <Aria.SliderTrack>
                <Aria.ColorThumb />
              </Aria.SliderTrack>
            </Aria.ColorSlider>
            <Aria.ColorField className="field" aria-label="Hex">
              <Aria.Input />
            </Aria.ColorField>
          </Aria.ColorPicker>
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  );
}
