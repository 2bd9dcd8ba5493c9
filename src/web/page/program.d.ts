// What wasm-bindgen makes of the functions in ../mod.rs.

export default function init(options: { module_or_path: BufferSource }): Promise<unknown>;
export function open(request: string, isTheFirst: boolean): number;
export function receive(name: string, bytes: Uint8Array): void;
export function show(canvas: HTMLCanvasElement): Promise<void>;
export function run(scenario: string, seed: string | undefined, seconds: number): Promise<string>;
