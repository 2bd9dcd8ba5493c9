// What wasm-bindgen makes of the functions in ../mod.rs.

export default function init(options: { module_or_path: BufferSource }): Promise<unknown>;
export function visit(address: string, isTheFirst: boolean): void;
export function receive(name: string, bytes: Uint8Array): void;
export function open(): void;
export function judge(): void;
export function take_a_drop(): void;
export function wake(): void;
export function is_whole(): boolean;
export function advance(): boolean;
export function is_moving(): boolean;
export function set_plain(isPlain: boolean): void;
export function sheet(): string;
export function words_about(search: string): string;
export function request(request: string): void;
export function show(canvas: HTMLCanvasElement): Promise<void>;
export function run(scenario: string, seed: string | undefined, seconds: number): Promise<string>;
