import { type Outline, type Pixel, type PlacedMesh, studio } from '#model';
import { minus, pixelAt, winding } from '../geometry.ts';
import type { Pen } from '../pen.ts';
import type { Stage } from '../stage.ts';
import { useView } from '../store.ts';
import { forEachTriangle } from './art.ts';

/** Null while a picture is being decoded. */
const bitmaps = new WeakMap<Outline['pictures'][number], ImageBitmap | null>();

/** From the unit square of the picture to the screen, as the largest triangle lays it out. */
function layoutOf(mesh: PlacedMesh): DOMMatrix {
  let [largest, size] = [[0, 0, 0], 0];
  forEachTriangle(mesh, (a, b, c) => {
    const area = Math.abs(
      winding(pixelAt(mesh.uvs, a), pixelAt(mesh.uvs, b), pixelAt(mesh.uvs, c)),
    );
    if (area > size) [largest, size] = [[a, b, c], area];
  });
  const frame = (points: Float32Array): DOMMatrix => {
    const [a, b, c] = largest.map((vertex) => pixelAt(points, vertex)) as [Pixel, Pixel, Pixel];
    return new DOMMatrix([...minus(b, a), ...minus(c, a), ...a]);
  };
  return frame(mesh.points).multiply(frame(mesh.uvs).inverse());
}

/** The pictures that the art was cut out of, where they lie. */
export function drawOriginal(pen: Pen, stage: Stage): void {
  for (const mesh of stage.art.flatMap((node) => stage.meshes(node))) {
    const picture = stage.outline.pictures[mesh.picture];
    if (!picture?.cut) continue;
    if (!bitmaps.has(picture)) {
      bitmaps.set(picture, null);
      const file = new Blob([studio.scene.pictureFile(mesh.picture, true) ?? '']);
      createImageBitmap(file).then(
        (decoded) => {
          bitmaps.set(picture, decoded);
          useView.setState({});
        },
        () => studio.notify('warning', `The original of ${picture.name} cannot be shown.`),
      );
    }
    const bitmap = bitmaps.get(picture);
    if (!bitmap) continue;
    const { a, b, c, d, e, f } = layoutOf(mesh);
    pen.context.save();
    pen.context.transform(a, b, c, d, e, f);
    pen.context.drawImage(bitmap, 0, 0, 1, 1);
    pen.context.restore();
  }
}
