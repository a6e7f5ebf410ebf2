// Generated from the Rust types by api/tests/typescript.rs. Do not edit.

/** When an item is sent to agents. */
export type Activation = "auto" | "intent" | "manual";

/**
 * The person behind a change. For an agent's change, it is the person whom the agent works for.
 */
export interface Author {
  id: string;
  name: string;
}

/** A program that runs a coding agent, such as Claude Code or Cursor. */
export type Client = "claude" | "codex" | "cursor" | "copilot" | "windsurf" | "gemini" | "opencode";

/** The fields of an item that its author controls. */
export interface Content {
  activation?: Activation;
  /** Markdown. */
  body: string;
  deleted?: boolean;
  description?: string | null;
  enforcement?: Enforcement;
  /** Regular expressions that added lines must not match. */
  forbid?: string[];
  kind: Kind;
  /** The files, folders and globs that the item applies to. */
  paths: Scope[];
  priority?: Priority;
  /** Files, folders and globs, one of which must change whenever `paths` do. */
  requires?: Scope[];
  /** Where an imported item came from. */
  source?: unknown | null;
  /**
   * The items that this one replaces. Unless this item is deleted, agents never receive those as
   * current knowledge.
   */
  supersedes?: ItemId[];
  title: string;
}

/** The knowledge that was selected for some paths and a task. */
export interface Context {
  areas: CoupledArea[];
  /** The signals that were unavailable for this request. */
  degraded: Signal[];
  /** Earlier work like this task. */
  episodes: Episode[];
  /** The characters in all of the workspace's titles and bodies, for comparison with `text`. */
  everything: number;
  /** Binding rules, then the specific items, then the general ones; within each, best first. */
  items: ContextItem[];
  /** Whether an embedding model helped to match the task. */
  matching: Matching;
  /** Relevant items that did not fit, and near misses. */
  more: LeftOut[];
  /** Paths that the task mentions. They are treated as if they had been requested. */
  named_paths: WorkspacePath[];
  /**
   * Set only if the server could not be reached: the time of the local snapshot that was used
   * instead.
   */
  prepared_at?: Timestamp | null;
  related: Partner[];
  /** What an agent reads. */
  text: string;
  warning: Warning | null;
  withheld: WithheldItem[];
}

/** An item that is included in the context. */
export interface ContextItem {
  /** As much of the body as `text` holds. */
  body: string;
  id: ItemId;
  kind: Kind;
  reasons: Reason[];
  /** The item's relevance. Scores from different responses cannot be compared. */
  score: number;
  title: string;
  truncated: boolean;
}

/** A request for context, with what the agent already has or must not be sent. */
export interface ContextRequest {
  /** The maximum length of the context's `text`, in Unicode scalar values. At least 500. */
  budget?: number | null;
  /** Leaves out the items whose rule files this client loads by itself. */
  client?: Client | null;
  depth?: Depth | null;
  /** The task: what the agent has been asked to do, in words. */
  intent?: string | null;
  /**
   * Items to leave out because the agent has their text already. A strict rule is never left out.
   */
  loaded?: ItemId[];
  paths?: WorkspacePath[];
  /**
   * Items to leave out because their text no longer matches the rule files in the agent's checkout.
   */
  stale?: ItemId[];
}

/** Of a path's `changes`, `shared` also touched the other path. */
export interface Counts {
  changes: number;
  shared: number;
}

/** A folder that usually changes together with the requested paths. */
export interface CoupledArea {
  items: Mention[];
  path: WorkspacePath;
  score: number;
}

/** How much context to include. */
export type Depth = "minimal" | "focused" | "deep";

/** The vector that an embedding model gives to a task or a search. */
export interface Embedding {
  /** The model that made the vector. Vectors from different models cannot be compared. */
  model: string;
  /** The cosine that this model gives to texts that have nothing in common. */
  unrelated: number;
  /** Hexadecimal: a signed byte for each dimension. */
  vector: string;
}

/** Whether hooks enforce a rule. */
export type Enforcement = "advisory" | "strict";

/** A run of work units that are close in time and touch the same files. */
export interface Episode {
  commits: number;
  end: Timestamp;
  files: number;
  /** Up to 30 of the files, under their current names, the most changed first. */
  paths: WorkspacePath[];
  start: Timestamp;
  /** Up to 10 summaries of the work units, oldest first. */
  summaries: string[];
  tasks: number;
  /** Taken from the first summary, or else made from the names of the files. */
  title: string;
}

/**
 * A field that people see and edit: every `ContentField` except `Source`, which only imports write.
 */
export type Field = "kind" | "title" | "body" | "paths" | "description" | "priority" | "enforcement" | "forbid" | "requires" | "activation" | "supersedes" | "deleted";

/** One stretch of text in all three versions. Lines end in `\n`. */
export interface Hunk {
  base: string;
  current: string;
  kind: HunkKind;
  mine: string;
}

/** Who changed a stretch of text. */
export type HunkKind = "same" | "current" | "mine" | "both" | "conflict";

/**
 * An item's id. It has only letters, digits, `-` and `_`, so it is safe in a URL and a file name.
 */
export type ItemId = string;

/** What sort of knowledge an item holds. */
export type Kind = "rule" | "memory" | "skill";

/** An item that the context names without including its text. */
export interface LeftOut {
  id: ItemId;
  kind: Kind;
  reasons: Reason[];
  title: string;
  why: Omission;
}

/** The first part of a list that may be long. */
export interface Listing {
  items: Summary[];
  total: number;
}

/** How the task was matched against items: by words alone, or with an embedding model too. */
export type Matching = "words" | "model";

/** A short reference to an item: enough to list it and to fetch the rest. */
export interface Mention {
  id: ItemId;
  kind: Kind;
  title: string;
}

/** Two edits of one item, combined field by field. */
export interface Merge {
  body: TextMerge;
  /**
   * The fields that both sides changed in ways that cannot be combined. A person has to choose for
   * each.
   */
  clashes: Field[];
  /** The combined item. A field that is in `clashes` has its value from `mine`. */
  draft: Content;
}

/** Why an item is only named, without its text. */
export type Omission = "budget" | "depth" | "weak";

/** What kind of writer made a change. */
export type Origin = "person" | "agent" | "import" | "system";

/** A file that has changed together with a requested path. */
export interface Partner {
  changes: number;
  /** Whether the two changed together at least twice, and not only long ago. */
  established: boolean;
  /** The requested path that the counts are about. */
  of: WorkspacePath;
  path: WorkspacePath;
  /** The same two counts over the last 20 changes. */
  recent: Counts;
  routine: boolean;
  /** The probability, from 0 to 1, that this file belongs in the next change. */
  score: number;
  shared: number;
}

/** How important an item is, compared with others that apply. */
export type Priority = "high" | "medium" | "low";

/** One reason why an item was selected. */
export interface Reason {
  /** This signal's part of the item's score. The shares add up to 1. */
  share: number;
  signal: Signal;
  /** The path that led to the item: its scope, or the partner that it is pinned on. */
  via: WorkspacePath | null;
}

export type Scope = string;

/** A way in which an item can be relevant to a request. */
export type Signal = "scope" | "meaning" | "co_change";

/** Who made a change, when, and with which program. */
export interface Stamp {
  at: Timestamp;
  by: Author;
  /** The program that sent the change, such as `codex`. */
  client: string | null;
  origin: Origin;
  /**
   * Who pushed the change from a local workspace. If this is set, the server has not verified `by`.
   */
  pushed_by?: Author | null;
}

/** An item as a list shows it. */
export interface Summary {
  activation: Activation;
  deleted: boolean;
  enforcement: Enforcement;
  excerpt: string;
  id: ItemId;
  kind: Kind;
  number: number;
  paths: Scope[];
  priority: Priority;
  /** The item that has replaced this one. */
  superseded_by?: Mention | null;
  title: string;
  updated: Stamp;
}

/** Two edits of one text, lined up against the text that they started from. */
export interface TextMerge {
  /** Whether the result's lines end in `\r\n`. */
  crlf: boolean;
  /** Whether the result's last line has a line end. */
  final_newline: boolean;
  hunks: Hunk[];
  /** The other side's text, byte for byte, when one side changed nothing. */
  verbatim: string | null;
}

/** Spelled `2026-02-01T09:30:00Z`. */
export type Timestamp = string;

/** A reminder about a file that usually changes with the requested paths. */
export interface Warning {
  path: WorkspacePath;
  text: string;
}

/** Why a relevant item is not sent to an agent. */
export type Withheld = "loaded" | "stale";

/** A relevant item that is not sent to this agent. */
export interface WithheldItem {
  id: ItemId;
  kind: Kind;
  title: string;
  why: Withheld;
}

/** A path from the workspace root, always spelled `/src/lib.rs`. */
export type WorkspacePath = string;
