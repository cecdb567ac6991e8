// What a demo's frame and its host tell each other. Demos from different releases may share a page,
// so a message can gain fields, but none can change its meaning. None holds anything private.
import type { ResultDocument } from "../go-types.gen";

/** To the host: the height that the demo would like, and whether the reader has used it. */
export interface Size {
  benchpad: "size";
  height: number;
  isUsed: boolean;
}

/** To a frame. */
export interface Theme {
  benchpad: "theme";
  isDark: boolean;
  look?: Look;
}

/** The article's font and colours, as CSS. One that is empty is the demo's to choose. */
export type Look = Partial<Record<"font" | "text" | "accent" | "background", string>>;

/** To a frame: as if its button were pressed. */
export interface Press {
  benchpad: "run" | "stop";
}

/** To the host: the reader's run has ended. */
export interface Measured {
  benchpad: "result";
  document: ResultDocument;
}

/** To every other demo: this one has wanted the machine since a time or, without one, does not want it. */
export interface Turn {
  benchpad: "turn";
  id: string;
  since?: number;
  /** Any demo that wants the machine is to answer. */
  isAsking?: boolean;
}

/** To the host: Escape was pressed in the demo, where a dialog around it cannot hear. */
export interface Escape {
  benchpad: "escape";
}

export type Message = Size | Theme | Press | Measured | Turn | Escape;

export function messageIn({ data }: MessageEvent): Message | undefined {
  return typeof data?.benchpad === "string" ? data : undefined;
}

/** A window's frames, but for those in a shadow tree. It works across origins. */
export function framesOf(host: Window): Window[] {
  return Array.from({ length: host.length }, (_, at) => host[at] as Window);
}
