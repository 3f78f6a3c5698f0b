/** Controls that are bound to the tools' options. */
import type { ReactElement, ReactNode } from 'react';
import { Checkbox, type Option, Segmented, Slider } from '#ui';
import { HEAT_GRADIENT } from '../../stage/overlays/heat.ts';
import { BRUSH_RADII, type BrushMode, useTools } from '../store.ts';

export function Flag(props: {
  name: 'solveWeights' | 'stretch' | 'similarOnly';
  children: ReactNode;
}): ReactElement {
  return (
    <Checkbox
      isSelected={useTools((state) => state[props.name])}
      onChange={(on) => useTools.setState({ [props.name]: on })}
    >
      {props.children}
    </Checkbox>
  );
}

export function BrushSize(): ReactElement {
  return (
    <Slider
      label="Size"
      {...BRUSH_RADII}
      step={1}
      value={useTools((state) => state.radius)}
      onChange={(radius) => useTools.setState({ radius })}
    />
  );
}

const MODES: Option<BrushMode>[] = [
  { value: 'add', label: 'Add' },
  { value: 'subtract', label: 'Subtract' },
  { value: 'smooth', label: 'Smooth' },
];

/** A painting brush, and a card with the key to its heat map and whatever else it reads out. */
export function Brush(props: { low: string; high: string; children?: ReactNode }): ReactElement {
  return (
    <>
      <Segmented
        label="Brush"
        options={MODES}
        value={useTools((state) => state.brushMode)}
        onChange={(brushMode) => useTools.setState({ brushMode })}
      />
      <BrushSize />
      <Slider
        label="Strength"
        min={0.05}
        max={1}
        step={0.05}
        format={{ style: 'percent' }}
        value={useTools((state) => state.strength)}
        onChange={(strength) => useTools.setState({ strength })}
      />
      <div className="floating readout">
        <p className="heat-key">
          {props.low}
          <i style={{ background: HEAT_GRADIENT }} />
          {props.high}
        </p>
        {props.children}
      </div>
    </>
  );
}
