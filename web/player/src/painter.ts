import type { Instance } from './instance.ts';
import type { Rig } from './rig.ts';
import type { Mesh } from './types.ts';
import type { Bounds } from './view.ts';

const VERTEX = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
uniform vec3 centre, zoom;
uniform bool covers;
out vec3 place; out vec2 texel; out vec4 paint;
void main() {
  place = position; texel = uv; paint = colour;
  gl_Position = vec4((position - centre) * zoom, 1);
  if (covers) gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
in vec3 place; in vec2 texel; in vec4 paint;
uniform sampler2D picture;
uniform vec4 material, tint;
uniform bool textured, opaque, lit, covers;
uniform float cutoff;
out vec4 result;
void main() {
  if (covers) { result = vec4(1); return; }
  vec4 factor = paint * material;
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  if (lit) factor.rgb *= 0.35 + 0.75 * max(dot(normal, vec3(-0.48, 0.6, 0.64)), 0.0);
  result = textured ? texture(picture, texel, -0.5) : vec4(1);
  if (result.a * factor.a < cutoff) discard;
  if (opaque && result.a > 0.0) result.rgb /= result.a;
  result.rgb *= pow(factor.rgb, vec3(1.0 / 2.2)) * tint.rgb;
  result = (opaque ? vec4(result.rgb, 1) : result * factor.a) * tint.a;
  if (result.a < 0.002) discard;
}`;

/** A rig's pictures and meshes, on the GPU. */
export interface Art {
  textures: (WebGLTexture | undefined)[];
  meshes: { array: WebGLVertexArrayObject; buffers: WebGLBuffer[]; positions: Float32Array }[];
}

/** Draws characters with WebGL 2. A page may have only a few contexts, so all elements share one. */
export class Painter {
  static #shared?: Painter;
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;

  private constructor() {
    const gl = document.createElement('canvas').getContext('webgl2');
    if (!gl) throw new Error('this browser has no WebGL 2, which <rig-player> draws with');
    this.#gl = gl;
    this.#program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ] as const) {
      const shader = gl.createShader(kind) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    gl.useProgram(this.#program);
    gl.enable(gl.BLEND);
    gl.depthFunc(gl.LEQUAL);
    gl.vertexAttrib4f(2, 1, 1, 1, 1);
  }

  /** A new one, if the last has lost its context. */
  static get shared(): Painter {
    if (!Painter.#shared || Painter.#shared.#gl.isContextLost()) Painter.#shared = new Painter();
    return Painter.#shared;
  }

  /** `bitmaps` are the rig's pictures, premultiplied. */
  upload(rig: Rig, bitmaps: readonly (ImageBitmap | undefined)[]): Art {
    const gl = this.#gl;
    const longest = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    const textures = bitmaps.map((bitmap) => {
      if (!bitmap) return undefined;
      const { width, height } = bitmap;
      if (Math.max(width, height) > longest) {
        throw new Error(
          `a picture is ${width} by ${height}, and this GPU takes at most ${longest} a side; shrink it`,
        );
      }
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
      gl.generateMipmap(gl.TEXTURE_2D);
      return texture;
    });
    return { textures, meshes: rig.meshes.map((mesh) => this.#uploadMesh(mesh)) };
  }

  free({ textures, meshes }: Art): void {
    for (const texture of textures) this.#gl.deleteTexture(texture ?? null);
    for (const { array, buffers } of meshes) {
      this.#gl.deleteVertexArray(array);
      for (const buffer of buffers) this.#gl.deleteBuffer(buffer);
    }
  }

  /** Fits `view`, and `margin` of its longest side all round, into `target`. */
  paint(
    instance: Instance,
    art: Art,
    view: Bounds,
    margin: number,
    target: CanvasRenderingContext2D,
  ): void {
    const gl = this.#gl;
    const { width, height } = target.canvas;
    if (gl.canvas.width < width) gl.canvas.width = width;
    if (gl.canvas.height < height) gl.canvas.height = height;
    gl.viewport(0, gl.canvas.height - height, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl[instance.rig.flat ? 'disable' : 'enable'](gl.DEPTH_TEST);

    const { low, high } = view;
    const [x, y, z] = [high[0] - low[0], high[1] - low[1], high[2] - low[2]];
    const longest = Math.max(x, y, z, 1e-6);
    const pixels = Math.min(
      width / (x + 2 * margin * longest),
      height / (y + 2 * margin * longest),
    );
    gl.uniform3f(
      this.#uniform('centre'),
      (instance.mirrored ? -1 : 1) * (low[0] + x / 2),
      low[1] + y / 2,
      low[2] + z / 2,
    );
    gl.uniform3f(
      this.#uniform('zoom'),
      (2 * pixels) / width,
      (2 * pixels) / height,
      -0.1 / longest,
    );

    for (const { mesh: index, tint, mirrored } of instance.draws) {
      const [mesh, own] = [instance.rig.meshes[index], art.meshes[index]];
      if (!mesh || !own) continue;
      gl[mesh.doubleSided ? 'disable' : 'enable'](gl.CULL_FACE);
      gl.frontFace(mirrored ? gl.CW : gl.CCW);
      gl.bindVertexArray(own.array);
      gl.bindBuffer(gl.ARRAY_BUFFER, own.buffers[0] ?? null);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, instance.copyPositions(index, 3, own.positions));
      gl.uniform4fv(this.#uniform('tint'), tint);
      this.#draw(mesh, mesh.uvs && art.textures[mesh.picture]);
    }
    if (instance.rig.meshes.some(({ blend }) => blend === 'add')) this.#holdColourToAlpha();
    target.clearRect(0, 0, width, height);
    target.drawImage(gl.canvas, 0, 0);
  }

  /**
   * A sum can pass its alpha, and WebGL does not define how a canvas shows that. The lesser of the
   * two is alpha - (alpha - colour), since the target holds nothing below zero.
   */
  #holdColourToAlpha(): void {
    const gl = this.#gl;
    gl.bindVertexArray(null);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.uniform1i(this.#uniform('covers'), 1);
    gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.DST_ALPHA, gl.ONE, gl.ZERO, gl.ONE);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.blendEquation(gl.FUNC_ADD);
    gl.uniform1i(this.#uniform('covers'), 0);
  }

  #uniform(name: string): WebGLUniformLocation | null {
    return this.#gl.getUniformLocation(this.#program, name);
  }

  #uploadMesh(mesh: Mesh): Art['meshes'][number] {
    const gl = this.#gl;
    const array = gl.createVertexArray();
    const positions = new Float32Array(3 * mesh.vertexCount);
    const buffers: WebGLBuffer[] = [];
    const fill = (kind: number, data: ArrayBufferView): void => {
      const buffer = gl.createBuffer();
      buffers.push(buffer);
      gl.bindBuffer(kind, buffer);
      gl.bufferData(kind, data, data === positions ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
    };
    gl.bindVertexArray(array);
    (
      [
        [positions, 3],
        [mesh.uvs, 2],
        [mesh.colours, 4],
      ] as const
    ).forEach(([data, size], location) => {
      if (!data) return;
      fill(gl.ARRAY_BUFFER, data);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
    });
    fill(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
    return { array, buffers, positions };
  }

  #draw(mesh: Mesh, texture: WebGLTexture | undefined): void {
    const gl = this.#gl;
    gl.uniform4fv(this.#uniform('material'), mesh.colour);
    gl.uniform1i(this.#uniform('textured'), Number(Boolean(texture)));
    gl.uniform1i(this.#uniform('opaque'), Number(mesh.alpha !== 'blend'));
    gl.uniform1f(this.#uniform('cutoff'), mesh.alpha === 'mask' ? mesh.cutoff : 0);
    gl.uniform1i(this.#uniform('lit'), Number(mesh.lit));
    if (texture) {
      const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[mesh.wrap[0]]);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[mesh.wrap[1]]);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, mesh.nearest ? gl.NEAREST : gl.LINEAR);
      gl.texParameteri(
        gl.TEXTURE_2D,
        gl.TEXTURE_MIN_FILTER,
        mesh.nearest ? gl.NEAREST : gl.LINEAR_MIPMAP_LINEAR,
      );
    }
    const pass = (...factors: [number, number, number, number]): void => {
      gl.blendFuncSeparate(...factors);
      gl.drawElements(gl.TRIANGLES, mesh.indices.length, gl.UNSIGNED_INT, 0);
    };
    const over = gl.ONE_MINUS_SRC_ALPHA;
    if (mesh.blend === 'multiply') {
      // The second pass paints where there was nothing to multiply.
      pass(gl.DST_COLOR, over, gl.ZERO, gl.ONE);
      pass(gl.ONE_MINUS_DST_ALPHA, gl.ONE, gl.ONE_MINUS_DST_ALPHA, gl.ONE);
    } else {
      pass(
        gl.ONE,
        { normal: over, screen: gl.ONE_MINUS_SRC_COLOR, add: gl.ONE }[mesh.blend],
        gl.ONE,
        over,
      );
    }
  }
}
