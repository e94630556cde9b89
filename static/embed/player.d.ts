// What `src/bin/embed.rs` exports, as the loader uses it.

export class Figure {
  constructor(mount: Element, onStep: (detail: object) => void);
  configure(controls: string | undefined, faults: string | undefined, panels: string | undefined, translation: string): void;
  load(kind: string, source: unknown): void;
  command(name: string, number: number): void;
  inject(action: unknown): void;
  busy(): boolean;
  report(): import("./loopscope").Report;
  fetchFailure(url: string, detail: string): string;
  label(): string;
  destroy(): void;
}

export function styles(): string;
