// What browsers have and TypeScript's own definitions lack.

interface Navigator {
  audioSession?: { type: string };
}

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;
