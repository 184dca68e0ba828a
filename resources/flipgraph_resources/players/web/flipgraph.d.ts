// The types of the Flipgraph player.

export type EndBehavior = "hold" | "loop" | "clear" | "hide";
export type StopMode = "hold" | "clear" | "hide";
export type PlaybackState = "stopped" | "playing" | "paused";
export type CompletionReason = "completed" | "replaced" | "stopped" | "failed";
export type PlaybackErrorCode =
  | "none"
  | "player_not_ready"
  | "graph_missing"
  | "target_missing"
  | "playable_id_empty"
  | "playable_not_found"
  | "invalid_playable_data"
  | "invalid_speed"
  | "invalid_saved_state";

export interface Page {
  /** Relative to the bundle's JSON file. */
  readonly file: string;
  readonly width: number;
  readonly height: number;
}

/** A trimmed picture on an atlas page, and its place on the artist's canvas, in pixels. */
export interface Sprite {
  readonly id: string;
  readonly page: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly canvasWidth: number;
  readonly canvasHeight: number;
  readonly pivotX: number;
  readonly pivotY: number;
}

export interface Target {
  /** Called only when the sprite changes. */
  setSprite(sprite: Sprite | null): void;
  setVisible(visible: boolean): void;
}

/** Branch on `code`; `message` is for logs. */
export interface PlaybackError {
  readonly code: PlaybackErrorCode;
  readonly message: string;
}

export interface PlaybackResult {
  readonly requestId: number;
  readonly playableId: string;
  readonly reason: CompletionReason;
  readonly error: PlaybackError;
}

export interface FrameEvent {
  readonly name: string;
  /** Empty if it was given none. */
  readonly value: string;
  readonly nodeId: string;
  readonly clipId: string;
  readonly frameIndex: number;
}

/** One request to play. A loop's handle stays open until it is replaced or stopped. */
export interface PlaybackHandle extends PromiseLike<PlaybackResult> {
  readonly requestId: number;
  readonly isCompleted: boolean;
  readonly result: PlaybackResult | null;
  /** Called once; at once, if there is a result already. */
  onCompleted(callback: (result: PlaybackResult) => void): void;
}

/** Completes with its request's result, or with null once a final loop is under way. */
export interface PlaybackAwaitable extends PromiseLike<PlaybackResult | null> {
  readonly handle: PlaybackHandle;
  readonly isCompleted: boolean;
  onCompleted(callback: (result: PlaybackResult | null) => void): void;
}

export interface PlayOptions {
  endBehavior?: EndBehavior;
}

/** Plain JSON data. */
export type SavedState = Record<string, string | number | boolean>;

/** It never changes, so any number of players can share it. */
export class Graph {
  /** Throws if the parsed JSON is not a bundle, or is a newer one. */
  constructor(bundle: unknown);
  readonly id: string;
  /** Empty if the graph has no default. */
  readonly defaultPlayableId: string;
  readonly playableIds: readonly string[];
  readonly pages: readonly Page[];
  readonly sprites: readonly Sprite[];
  /** Before any speed; null if there is no such clip. */
  clipDurationMs(clipId: string): number | null;
}

export class Player {
  constructor(
    graph: Graph | null,
    target: Target | null,
    options?: { speed?: number; playOnEnable?: boolean; enabled?: boolean },
  );
  readonly state: PlaybackState;
  /** Empty when stopped, like the other ids. */
  readonly currentPlayableId: string;
  readonly currentClipId: string;
  readonly currentNodeId: string;
  /** -1 when stopped. */
  readonly currentFrameIndex: number;
  readonly speed: number;
  readonly isEnabled: boolean;
  /** The current node will repeat until `release` is called. */
  readonly awaitsRelease: boolean;
  /** What cannot play gives a handle that has failed, and leaves current playback alone. */
  play(playableId?: string | null, options?: PlayOptions): PlaybackHandle;
  /** Like `play`, but what it returns does not wait for a final loop to be stopped. */
  playAsync(playableId?: string | null, options?: PlayOptions): PlaybackAwaitable;
  update(seconds: number): void;
  pause(): void;
  resume(): void;
  /** A negative or non-finite speed changes nothing, and gives the code "invalid_speed". */
  setSpeed(speed: number): PlaybackError;
  stop(mode?: StopMode): void;
  /** Let the node that repeats until released finish its lap and move on. */
  release(): void;
  /** Jump to how the playable ends: its completion, or the start of its final loop. */
  skip(): void;
  /** Returns the function that unsubscribes. */
  onEvent(callback: (event: FrameEvent) => void): () => void;
  enable(): PlaybackHandle | null;
  disable(): void;
  close(): void;
  saveState(): SavedState;
  restoreState(state: SavedState): PlaybackHandle;
}

export class CanvasTarget implements Target {
  /** One image for each page of the graph. */
  constructor(images: readonly CanvasImageSource[]);
  readonly sprite: Sprite | null;
  readonly visible: boolean;
  setSprite(sprite: Sprite | null): void;
  setVisible(visible: boolean): void;
  /** Draw the sprite unsmoothed, with its pivot at (x, y). */
  draw(
    context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
    x: number,
    y: number,
    scale?: number,
  ): void;
}

/** Fetch a bundle's JSON file and its pages. */
export function load(url: string | URL): Promise<{ graph: Graph; images: HTMLImageElement[] }>;
