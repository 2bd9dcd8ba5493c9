// What the types of ../../workbench/plain are as JSON.

/** A `Request`. The page makes a few, and gives the rest back as it got them. */
export type Request = string | Record<string, unknown>;
export type Button = { label: string; request: Request | null };
export type Row = { button: Button; note: string; is_open: boolean };
export type Word = { section: string; usage: string; about: string; example: string };

export type Check = {
  name: string;
  standing: "untried" | "marking" | "passes" | "fails";
  is_hidden: boolean;
  why: { advice: string; facts: string[] } | null;
  can_be_watched: boolean;
};

export type Answer = {
  work: string;
  heading: string;
  text: string;
  status: { mood: "calm" | "waiting" | "mistake" | "not_yet" | "done"; words: string };
  status_buttons: Button[];
  mistake_at: { line: number; units: number } | null;
  offer: [string, Button] | null;
  buttons: Button[];
  unfinished: [string, Button][];
};

export type Machine = {
  species: string;
  all_species: string[];
  picture: string | null;
  from_any_state: string[];
  states: { name: string; about: string; company: string; actions: string[]; edges: string[] }[];
};

export type Sheet = {
  title: string;
  about: string;
  briefing: { task: string; steps: string[]; hints: string[] } | null;
  task_buttons: Button[];
  answer: Answer;
  checks: { rows: Check[]; caveats: string[] };
  check_buttons: Button[];
  world: {
    size: [number, number];
    is_playing: boolean;
    moment: string;
    clock: string;
    buttons: Button[];
    facts: string[];
    warnings: [string, Button | null][];
    choices: { label: string; request: Request; is_chosen: boolean }[];
  };
  creature: { summary: string; passages: { title: string; lines: string[] }[] } | null;
  machine: Machine | null;
  keeping: {
    heading: string;
    author: string | null;
    warning: string | null;
    buttons: Button[];
    notes: string[];
    lessons: Row[];
    scenarios: Row[];
    works: Row[];
  };
  message: string | null;
  problem: string | null;
};
