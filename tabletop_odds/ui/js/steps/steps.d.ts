import type { Receipt } from "../common/channel.js";

/** It either rewrites the remark's line, or adds a row to one of the game's tables. */
export interface Offer {
  label: string;
  name?: string;
  mended?: string;
  row?: { table: string; cells: Record<string, string> };
}

export interface Remark {
  /** The text is refused for it. */
  isSlip: boolean;
  /** From 1. */
  line: number | null;
  /** From 0, in code points. */
  columns?: [number, number] | null;
  words: string;
  offers: Offer[];
}

/** What a game says of its text. */
export interface Look {
  /** The names to colour, by their kind. Of two kinds with one name, the later holds. */
  words: Record<string, string[]>;
  /** The pattern of a roll. */
  dice: string;
  /** What is inserted, by menu, group and label. The first menu has whole lines. */
  menus: Record<string, Record<string, Record<string, string>>>;
  remarks: Remark[];
  legend: { words: string; offers: Offer[] } | null;
}

export interface Data extends Look, Receipt {
  listener: string;
  label: string;
  /** As it was typed. */
  text: string;
  /** As the odds have it. */
  valid: string;
}
