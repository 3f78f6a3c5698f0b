import { type Point, studio } from '#model';
import { roundStep } from '#ui';
import { faded, INK, type Pen } from '../pen.ts';
import type { Stage } from '../stage.ts';

const GREY = '#80838c';
const HALF_LINES = 10;

function drawPaper(pen: Pen): void {
  const pixel = studio.scene.pixelSize([0, 0, 0]);
  const origin = studio.scene.project([0, 0, 0]);
  const step = roundStep(pixel * 40) / pixel;
  if (!origin || !(step > 1)) return;
  pen.shape({ stroke: faded(GREY, 0.11), width: 1, rim: false }, (path) => {
    for (let x = origin[0] % step; x < pen.width; x += step) {
      path.moveTo(Math.round(x) + 0.5, 0);
      path.lineTo(Math.round(x) + 0.5, pen.height);
    }
    for (let y = origin[1] % step; y < pen.height; y += step) {
      path.moveTo(0, Math.round(y) + 0.5);
      path.lineTo(pen.width, Math.round(y) + 0.5);
    }
  });
}

function drawFloor(pen: Pen): void {
  const step = roundStep(studio.scene.pixelSize([0, 0, 0]) * 35);
  if (!(step > 0)) return;
  const up = studio.scene.up()[2] === 1 ? 2 : 1;
  for (const axis of [0, up === 1 ? 2 : 1] as const) {
    for (let i = -HALF_LINES; i <= HALF_LINES; i++) {
      // In pieces, as the near end may be behind the camera.
      const points = [-1, -0.5, 0, 0.5, 1].map((share) => {
        const place: Point = [i * step, i * step, i * step];
        place[up] = 0;
        place[axis] = share * HALF_LINES * step;
        return studio.scene.project(place);
      });
      const stroke = i === 0 ? faded(INK.axes[axis], 0.5) : faded(GREY, 0.22);
      pen.line(
        points.filter((point) => point !== null),
        { stroke, width: 1, rim: false },
      );
    }
  }
}

/** Squared paper behind flat art, or a floor under a model. */
export function drawGround(pen: Pen, stage: Stage): void {
  (stage.flat ? drawPaper : drawFloor)(pen);
}
