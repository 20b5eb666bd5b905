// What the trainer asks, and which answers it takes. Its other side is src/report/game/course.cpp.
//
// A step is written as in a transcript: "i9", "swap", "keep", "declare 3", "offer g7 g9" or
// "pick g7". A situation gives its points in an orientation of its own.

export type Seat = "first" | "second";
export type Colour = "black" | "white";

// A number if it is sure, and otherwise the ends of a range. An end that nothing limits is null.
export type Points = number | [low: number | null, high: number | null];

// From 0 to 7. An odd one first exchanges x and y. Each then makes half as many quarter turns
// clockwise.
export type Symmetry = number;

export type Turn = {
  name: string; // the same in every course for the rule and the seat
  own: boolean; // whether the pupil decides
  colour: Colour; // that the pupil holds
  // What may be done with stones. `count` is the size of the offer, and 1 for a placed stone.
  stones?: { action: "place" | "offer" | "pick"; count: number; square: number };
};

export type Table = {
  // Of each point of a central square in the order of reading, for the player who places or offers
  // it. A point that is not allowed has null.
  points: (Points | null)[];
  alike: string[]; // Each is such as "g7 g9", of which an offer may have only one.
};

// The pupil is sure of `points` after it. It has no `to` if it ends the opening, or is the pupil's
// offer. The symmetry turns the points of that situation into those of this one.
export type Branch = [step: string, points: number, to?: number, symmetry?: Symmetry];

export type Situation = {
  turn: number; // in `turns`
  // The repertoire's step, or else each different step of the opponent's. A pick has none. The
  // opponent's offer is the bare word, and the page chooses its stones.
  branches: Branch[];
  opening?: string; // such as "D4 Kagetsu", where the third stone has just made it
  // The name of the position, if the pupil has a choice in it. A position is learned as one card,
  // which each of its turns asks in another way. At a turn of the opponent's, the question is the
  // pupil's choice of colour after the last stone. The empty board's name is empty.
  card?: string;

  // The rest is for the pupil's turns.

  // A step is right if it is sure of so many points, and an offer if each of its stones is. There is
  // no bar if there is no choice. That of a pick is for an offer with a winning stone.
  bar?: number;
  steps?: Record<string, Points>; // those that take no stone
  table?: number; // in `tables`
  spare?: string; // The repertoire picks the best stone that is not one of these.
  // For some wrong steps, how best play goes on until the opponent has answered.
  refutations?: Record<string, [own: string[], theirs: string[]]>;
  // Steps that are sure of more than the repertoire's, but not by a strategy that has all its scores.
  unscored?: string[];
};

export type Course = {
  title: string;
  about: string; // sentences on the scores and the margin
  rule: string; // its notation
  instructions: string[];
  size: number; // of the board
  margin: number;
  slack: number;
  steered_to: string | null; // the opening that the repertoires play where they can
  positions: Record<Seat, number>; // as `repertoire` counts them, even those that leave no choice
  turns: Turn[];
  tables: Table[];
  // Each starts with the empty board, and its branches lead only to later situations.
  seats: Record<Seat, Situation[] | null>;
};
