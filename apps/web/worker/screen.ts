// The canvas and its GL context: its size, the frames that the GPU still works on, and its loss.
import type { Engine } from './engine';

export class Screen {
    /** Drawn by the processor. */
    readonly software: boolean;
    readonly #gl: WebGL2RenderingContext;
    #fences: WebGLSync[] = [];
    #size = { width: 1, height: 1, pixelRatio: 1 };

    /** Throws where there is no WebGL2. */
    constructor(canvas: OffscreenCanvas, engine: Engine, hear: { lost: () => void; restored: () => void }) {
        const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, powerPreference: 'high-performance' });
        if (!gl) throw new Error('this browser gives no WebGL2. It may be switched off, or the graphics driver may be too old');
        this.#gl = gl;
        engine.GL.makeContextCurrent(engine.GL.registerContext(gl, { majorVersion: 2 }));
        this.software = /swiftshader|pipe|software|basic render/i.test(this.#enableExtensions());
        canvas.addEventListener('webglcontextlost', (event) => {
            event.preventDefault(); // Or the browser would not bring it back.
            this.#fences = [];
            hear.lost();
        });
        canvas.addEventListener('webglcontextrestored', () => {
            this.#enableExtensions();
            hear.restored();
        });
    }

    /** Gives the device's name. */
    #enableExtensions(): string {
        this.#gl.getExtension('EXT_texture_filter_anisotropic');
        const names = this.#gl.getExtension('WEBGL_debug_renderer_info');
        return String(this.#gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? this.#gl.RENDERER));
    }

    get lost(): boolean {
        return this.#gl.isContextLost();
    }

    get aspect(): number {
        return this.#size.width / this.#size.height;
    }

    /** In the page's pixels. */
    resize(width: number, height: number, pixelRatio: number): void {
        this.#size = { width: Math.max(width, 1), height: Math.max(height, 1), pixelRatio };
    }

    /** The size of a picture of at most so many pixels. The page stretches it. */
    sizeWithin(pixels: number): [width: number, height: number] {
        const { width, height, pixelRatio } = this.#size;
        const scale = Math.min(pixelRatio, Math.sqrt(pixels / (width * height)), 4096 / Math.max(width, height));
        return [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
    }

    /** The frames that the GPU has not finished. */
    backlog(): number {
        const gl = this.#gl;
        while (this.#fences[0] && gl.getSyncParameter(this.#fences[0], gl.SYNC_STATUS) === gl.SIGNALED)
            gl.deleteSync(this.#fences.shift() ?? null);
        return this.#fences.length;
    }

    /** A new size clears the canvas, so it is set only here. */
    draw(pixels: number, paint: (width: number, height: number) => void): void {
        const gl = this.#gl;
        const [width, height] = this.sizeWithin(pixels);
        if (gl.canvas.width !== width) gl.canvas.width = width;
        if (gl.canvas.height !== height) gl.canvas.height = height;
        paint(width, height);
        const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
        if (fence) this.#fences.push(fence);
        gl.flush();
    }
}
