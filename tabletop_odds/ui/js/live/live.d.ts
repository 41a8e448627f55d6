export type { Receipt } from "../common/channel.js";

export interface Move {
  game: string;
  kind: "rule" | "count" | "pick";
  name: string;
  value: unknown;
  /** Whether the sidebar already shows it, and so may stay as it is. */
  alone: boolean;
}

export interface Summary {
  sentence: string;
  verdict: string;
  figures: string;
}

export type Spec = Record<string, any>;

export interface LegendEntry {
  label: string;
  group: string;
  shape: string;
  paint: string;
}

export interface Figure {
  data: Spec[];
  layout: Spec;
  legend: LegendEntry[];
  sizes: { from: number; height: number; foot: number }[];
}

export interface Picture {
  /** Names the rules and picks that it shows. */
  state: string;
  title: string;
  alt: string;
  figure: Figure;
  stamp: string;
  camera: Spec;
  file: string;
}

export type Card = Picture | { state: string; html: string };

/** A part that is too costly for a frame is null. */
export interface Frame {
  state: string;
  problems: string;
  summary: Summary | null;
  cards: Record<string, Card | null>;
}

/** A part of the page that frames redraw. */
export interface Follower {
  /** Of a card. */
  name?: string;
  inView(): boolean;
  /** It has a frame that it will not draw before the next one comes. */
  isBusy?(): boolean;
  show(frame: Frame): void;
  /** Says that it shows other rules than the sliders do. */
  dim(): void;
  /** The hand has let go. */
  rest(): void;
}

export interface Plotly {
  react(plot: HTMLElement, figure: Spec): Promise<unknown>;
  purge(plot: HTMLElement): void;
  PlotSchema: { findArrayAttributes(trace: Spec): string[] };
  Fx: { unhover(plot: HTMLElement): void };
  downloadImage(figure: Spec, options: Spec): Promise<unknown>;
}

export interface Plot extends HTMLElement {
  layout?: Spec;
  _fullLayout?: Spec;
  on(event: string, listener: (event: Spec) => void): void;
}
