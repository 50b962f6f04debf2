import { cellName } from "../../src/rules/battlefield/cells.ts";
import { type Battlefield, openField } from "../../src/rules/battlefield/field.ts";
import type { Dice } from "../../src/rules/dice/dice.ts";
import { type GoalRoll, modified, poolText } from "../../src/rules/dice/goals.ts";
import { referee } from "../../src/rules/referee/referee.ts";
import { loadGame, newGame, rulesOf } from "../../src/rules/referee/registry.ts";
import type { EventOf, GameEvent } from "../../src/rules/state/events.ts";
import type { Game, RulesName } from "../../src/rules/state/game.ts";
import type { Intent } from "../../src/rules/state/intents.ts";
import { findModel } from "../../src/rules/state/lookup.ts";
import { cellOf } from "../../src/rules/state/pieces.ts";
import type { Actor } from "../../src/rules/state/rule-set.ts";
import { namesOf } from "../../src/rules/text/names.ts";
import { awaited, choicesFor } from "../../src/rules/waits/awaited.ts";
import { tell } from "../../src/views/story/story.ts";

/**
 * Dice that show what is written, a handful to each word: "66 4" is a handful that begins 6, 6 and then one that
 * begins 4. Every other die shows 1. Dice that are written and not rolled fail the test.
 */
function scripted(script: string) {
  const handfuls = script.split(" ").filter(Boolean);
  let unwritten = 0;
  const dice: Dice = {
    roll(count, sides = 6) {
      if (handfuls.length === 0 && unwritten++ > 200) throw new Error("The dice stay tied");
      const written = [...(handfuls.shift() ?? "")].map(Number);
      if (written.length > count) throw new Error(`${written.join("")} is written for a handful of ${count}`);
      return { n: null, sides, faces: Array.from({ length: count }, (_, index) => written[index] ?? 1) };
    },
  };
  return { dice, handfuls };
}

/** A game played through the referee, and saved and loaded after every step. A refusal is thrown. */
export class Playing {
  game: Game;
  /** What the last step announced, and what it kept secret. */
  events: GameEvent[] = [];
  hidden: GameEvent[] = [];
  readonly gm = this.#seat({ owner: 9, gm: true });
  readonly p1 = this.#seat({ owner: 1, gm: false });
  readonly p2 = this.#seat({ owner: 2, gm: false });
  readonly p3 = this.#seat({ owner: 3, gm: false });

  constructor(rules: RulesName, field: Battlefield | null = openField(36, 36)) {
    this.game = newGame(rules, field);
  }

  #seat(by: Actor) {
    return (intent: Intent, script = "") => {
      const { dice, handfuls } = scripted(script);
      const ruling = referee(this.game, by, [intent], dice);
      if (!ruling.ok) throw ruling.refusal;
      if (handfuls.length > 0) throw new Error(`Never rolled: ${handfuls.join(" ")}`);
      this.game = loadGame(JSON.parse(JSON.stringify(ruling.game)));
      this.events = ruling.events;
      this.hidden = [...ruling.hidden, ...ruling.forGm];
    };
  }

  model(name: string) {
    return findModel(this.game, name);
  }

  cell(name: string) {
    const cell = cellOf(this.game, this.model(name));
    return cell && cellName(cell);
  }

  place(places: Record<string, string>) {
    for (const [who, at] of Object.entries(places)) this.gm({ kind: "place", who, at });
  }

  set(name: string, value: string) {
    this.gm({ kind: "setting", name, value });
  }

  all<Kind extends GameEvent["kind"]>(kind: Kind) {
    return this.events.filter((event): event is EventOf<Kind> => event.kind === kind);
  }

  /** The last step's one event of this kind. */
  the<Kind extends GameEvent["kind"]>(kind: Kind) {
    const [event, another] = this.all(kind);
    if (!event || another) throw new Error(`Not exactly one ${kind} in ${JSON.stringify(this.events)}`);
    return event;
  }

  /** What the last step said in plain sentences. */
  get notes() {
    const reasons = [...this.all("goal-met"), ...this.all("time-up"), ...this.all("got-away"), ...this.all("noticed")];
    return [...this.all("noted").map(({ text }) => text), ...reasons.map((event) => tell(event, String).brief)].join(
      "\n",
    );
  }

  get up() {
    return namesOf(rulesOf(this.game).up(this.game));
  }

  /** Such as "1: react" for seat 1's reaction, or "gm: turn". */
  get waits() {
    return awaited(this.game).map(({ owner, question }) => `${owner}: ${question?.kind ?? "turn"}`);
  }

  #question(about?: string) {
    const question = this.game.questions.find(({ model }) => !about || model === this.model(about).id);
    if (!question) throw new Error("No such question is open");
    return question;
  }

  choices(about?: string) {
    return choicesFor(this.game, this.#question(about));
  }

  /** An answer to the oldest question, or the oldest about one model. */
  answer(choice: string, about?: string): Intent {
    return { kind: "answer", question: this.#question(about).id, choice };
  }
}

/** The pool as it was rolled, such as 9D[1]. */
export function rolled(roll: GoalRoll | undefined) {
  return roll && poolText(modified(roll.pool, roll.modifiers));
}
