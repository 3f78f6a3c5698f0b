import { Application, Graphics } from 'pixi.js';
import { Instance } from 'rigwright-player';
import { loadKind } from './character.ts';
import { Fighter } from './fighter.ts';

const [WIDTH, HEIGHT, HORIZON] = [960, 540, 190];
const ENEMIES = 20;
const REACH = { x: 130, y: 45 };

const score = document.querySelector('output') as HTMLOutputElement;
const held = new Set<string>();
addEventListener('keydown', (event) => {
  held.add(event.key);
  if (event.key === ' ' || event.key.startsWith('Arrow')) event.preventDefault();
});
addEventListener('keyup', ({ key }) => held.delete(key));
addEventListener('blur', () => held.clear());
const axis = (less: string, more: string): number =>
  Number(held.has(more)) - Number(held.has(less));
const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

async function main(): Promise<void> {
  const app = new Application();
  const [knightKind, foxKind] = await Promise.all([
    loadKind('knight.rigz'),
    loadKind('fox.rigz'),
    app.init({ width: WIDTH, height: HEIGHT, background: '#cfe6f2', preference: 'webgl' }),
  ]);
  document.body.prepend(app.canvas);
  app.stage.addChild(new Graphics().rect(0, HORIZON - 25, WIDTH, HEIGHT).fill('#a9c98b'));

  const knight = app.stage.addChild(new Fighter(knightKind, 170));
  knight.spot = { x: WIDTH / 2, y: (HORIZON + HEIGHT) / 2 };
  knight.instance.play('blink', { layer: 1, loop: true });
  const foxes = Array.from({ length: ENEMIES }, (_, i) => {
    const fox = app.stage.addChild(new Fighter(foxKind, 60 + 8 * (i % 3)));
    fox.spot = { x: (i * 373) % WIDTH, y: HORIZON + (i * (HEIGHT - HORIZON)) / ENEMIES };
    fox.facing = i % 2 ? 1 : -1;
    fox.instance.setTint(1, 1 - 0.08 * (i % 4), 1 - 0.08 * (i % 4));
    fox.play('walk', i * 0.17);
    return fox;
  });
  const instances = [knight, ...foxes].map(({ instance }) => instance);

  app.ticker.add(({ deltaMS }) => {
    const seconds = deltaMS / 1000;
    if (held.has(' ')) knight.play('attack');
    knight.spot = { x: clamp(knight.spot.x, 0, WIDTH), y: clamp(knight.spot.y, HORIZON, HEIGHT) };
    const gait = held.has('Shift') ? 'run' : 'walk';
    knight.go(axis('ArrowLeft', 'ArrowRight'), axis('ArrowUp', 'ArrowDown'), gait, seconds);
    for (const fox of foxes) {
      fox.go(fox.spot.x < 0 ? 1 : fox.spot.x > WIDTH ? -1 : fox.facing, 0, 'walk', seconds);
    }

    Instance.step(instances, seconds);

    const struck = knight.update();
    for (const fox of foxes) {
      fox.update();
      const ahead = (fox.spot.x - knight.spot.x) * knight.facing;
      const near = ahead > -20 && ahead < REACH.x && Math.abs(fox.spot.y - knight.spot.y) < REACH.y;
      if (struck && near) fox.play('die');
    }
    const left = foxes.filter(({ clip }) => clip !== 'die').length;
    const words = `Foxes left: ${left}. The knight plays ${knight.clip}.`;
    if (score.value !== words) score.value = words;
  });
}

main().catch((error: unknown) => {
  score.value = (error as Error).message;
});
