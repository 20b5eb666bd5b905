// What the server answers. Its side is src/explore/.
//
// Each request goes to a path beside the page. Its query has `rule` and `margin`, and one that is
// left out is the command line's. A request that is refused gets a status from 400 up, and a Refusal.
//
//   GET  view?steps=…&game=…&swaps=…   a View; with an engine, it is also what the engine turns to
//   POST deepen?…                      the same, and the engine searches the position more deeply
//   POST games                         Games; the body is a file's bytes, or pasted text
//   GET  holes                         Prepared Holes, which later views then mark
//   GET  training                      a Prepared Course
//   GET  about                         an About
//
// With an engine, a request takes it from whatever it was doing. One that only asks how the work
// stands has `poll=1`, and waits for its turn.
//
// `steps` is the transcript that leads to the position in view. `game` and `swaps` are those of an
// entry of Games, and are left out unless a game is under review. In place of `steps` there may be
// `stones`. The view then has as many of them as can be placed, with the best decisions in between.

export type Refusal = { error: string };

export type Colour = "black" | "white";
export type Player = "first" | "second";
export type Word = "win" | "even" | "loss";

// As in the JSON of `advise`. An end of `points` that no score limits is -30000 or 30000.
export type Value = {
  value: Word | null;
  at_least: Word;
  at_most: Word;
  points: [number, number];
  points_text: string; // such as "+177", "at least -40" or "?"
};

// These are there only if a library was named.
export type LibraryMarks = {
  known?: boolean; // The library has the position that this leads to.
  to_learn?: number; // Of the variants that fill its holes, so many lie that way.
};

// A step's text is added to `steps`, after a space, to take it.
export type Step = Value &
  LibraryMarks & {
    step: string; // such as "i9", "swap", "declare 3", "offer g7 g9" or "pick g7"
    action: "place" | "swap" | "keep" | "declare" | "offer" | "pick";
    stones: string[]; // that it places, offers or picks
  };

export type Stone = Value &
  LibraryMarks & {
    point: string;
    class: number; // Stones of one class are the same by symmetry. An offer has at most one of each.
  };

// One way in which the points of the board can be clicked. To take it, add `prefix` and then
// `count` of the stones to `steps`. The values are for the player who decides.
export type Choice = {
  action: "place" | "offer" | "pick";
  prefix: string; // such as "", "keep", "offer", "keep offer" or "pick"
  count: number;
  colour: Colour; // of the stones
  square: number; // the side of the central square that they lie in
  stones: Stone[]; // every legal one, mirror images too, from the best
  best: string[]; // the `count` stones that are best to take
};

// A step that was taken, as in `review` in the JSON of `advise`. The value is for whoever took it.
export type Judgement = Value & {
  text: string; // such as "3. i9" or "swap"
  sentence: string; // that says how good it was
  colour: Colour;
  grade: "forced" | "sound" | "mistake" | "unjudged";
  lost: [number, number];
  best: string | null; // a step from `before` that is surely better in points
  best_text: string; // the points of the best step there
  in_best_reading: boolean; // false if the record has another reading here that was the better choice
  before: string; // These two are values for `steps`.
  after: string;
};

export type Review = {
  judgements: Judgement[];
  assumptions: string; // sentences on what the record lacks; it may be empty
};

export type Engine = {
  searching: boolean; // While it is, the page asks for the view again every so often.
  scored: number; // since the server started
  effort: string; // of the search for this position, such as "10,000 nodes"
  deeper: string | null; // the effort that `deepen` would use, unless this is the most
  error: string | null;
};

// The value is for the player who decides. Once the opening is over, it is for Black.
export type View = Value & {
  rule: { name: string; title: string; notation: string; instructions: string[] };
  margin: number;
  size: number; // of the board
  scores: string; // sentences that say whose scores these are, or why there are none

  marks_holes: boolean; // whether the holes of the library have been found

  transcript: string; // `steps`, with every `keep` written out
  stones: string[]; // in the order of play; Black's is first
  offered: string[]; // that wait for a pick
  opening: string | null; // such as "D4 Kagetsu"
  black: Player;
  to_decide: Player | null; // null once the opening is over
  colour: Colour | null; // that this player holds
  prompt: string; // a sentence on who may do what, or on how the opening ended

  steps: Step[]; // each different step and the best offer, from the best, as `advise` has them
  choices: Choice[]; // up to two; none where only a number or a colour is chosen
  best_line: string[]; // the steps of best play from here

  line: Review; // of the steps so far
  game: Review | null;
  engine: Engine | null;
};

export type Games = {
  games: {
    place: string; // such as "game 17"; this and the next three may be empty
    black: string;
    white: string;
    opening: string;
    game: string;
    swaps: "noted" | "unknown";
    end: string; // the value for `steps` at the end of its opening
    mistake: string | null; // the first that the scores show, such as "3. i9"
    illegal: string | null; // why the rule does not allow it; it then cannot be reviewed
  }[];
  warnings: string[];
};

export type Holes = {
  seat: Player;
  summary: string; // such as "As the first player: ready."
  // The 200 nearest the centre. `steps` ends in the opponent's step, and `answer` may be empty.
  holes: { steps: string; answer: string; to_learn: number }[];
}[];

// It is not found while the engine is still searching, or if the engine has failed.
export type Prepared<Found> = { found: Found | null; engine: Engine | null };

export type About = {
  rules: { name: string; title: string }[]; // the named ones that fit the board
  library: string | null; // such as "mine.sgf: 52 lines"
  library_warnings: string[]; // on what could not be read of it
  longest_game: number; // the most bytes that `games` takes
};
