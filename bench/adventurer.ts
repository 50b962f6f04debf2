import type { Message } from "../src/practice/discord/chat.ts";
import type { Visitor } from "../src/practice/discord/visitor.ts";
import { textOf } from "./bots.ts";
import { byHand, labelled, type Offer, offersOn } from "./player.ts";

const LEAD = /^(Talk to|Search|Take|Unlock|Open|Break) /;

/** Someone in an adventure with no GM, who knows only what its card shows, and who never types. */
export class Adventurer {
  readonly #visitor: Visitor;
  readonly #byPlan: boolean;
  /** Picks among the party's choices. */
  readonly #leaning: number;
  /** The buttons that they have pressed in this scene. A walk may be cut short, so a lead gets more than one. */
  #tried: string[] = [];
  #planned = false;

  constructor(visitor: Visitor, { byPlan, leaning }: { byPlan: boolean; leaning: number }) {
    this.#visitor = visitor;
    this.#byPlan = byPlan;
    this.#leaning = leaning;
  }

  get card(): Message | undefined {
    return this.#visitor.messages().findLast((message) => !message.onlyFor && offersOn(message).length > 0);
  }

  get isOver(): boolean {
    return Boolean(this.card && labelled(offersOn(this.card), /^Play again/));
  }

  /** Whether the card has anything for them: a fight waits only for those whom it names. */
  get mayAct(): boolean {
    const text = this.card ? textOf(this.card) : "";
    const name = `@${this.#visitor.person.name}`;
    const heading = text.split("\n").findLast((line) => / · (Turn|Round) \d/.test(line));
    return !heading || heading.includes(name) || text.includes(`❓ ${name}`);
  }

  /** What a curious player does with no turns: each lead once, then each place, and then the way out. */
  #explore(offers: readonly Offer[]): Offer | undefined {
    const fresh = offers.filter(
      ({ label }) => this.#tried.filter((each) => each === label).length < (LEAD.test(label) ? 3 : 1),
    );
    return labelled(fresh, LEAD, /^Go to/) ?? labelled(offers, /^Leave by/, /^Move on/, /^Give up/, /^Go to/);
  }

  /** A plan is given as each fight starts. The two taps are **Plan…** and its first button. */
  async #plan(card: Message, opener: Offer): Promise<string[]> {
    this.#planned = true;
    await this.#visitor.press(card, opener.customId, opener.values);
    const panel = this.#visitor.messages().findLast((message) => textOf(message).includes("### Your plans"));
    const plan = panel && labelled(offersOn(panel), /^Play (for the goal|to win)/);
    if (!panel || !plan) return [opener.label];
    await this.#visitor.press(panel, plan.customId, plan.values);
    return [opener.label, plan.label];
  }

  /** The button that they would press now. */
  get choice(): Offer {
    const { card } = this;
    const [offers, text] = card ? [offersOn(card), textOf(card)] : [[], ""];
    const fighting = / · (Turn|Round) \d/.test(text);
    const ways = offers.filter(({ customId }) => customId.includes("next-scene"));
    const offer = fighting
      ? (labelled(offers, /^Carry on/, ...(this.#byPlan && !this.#planned ? [/^Plan…/] : [])) ??
        labelled(offers, /^(Head for|Pick up|Take [A-Z]|Leave by)/, /^All points/) ??
        byHand(
          offers.filter(({ label }) => !/^(Join|I'm back)/.test(label)),
          text,
        ))
      : (ways[this.#leaning % ways.length] ?? this.#explore(offers));
    if (!offer) throw new Error(`Nothing can be pressed on this card:\n${text}`);
    return offer;
  }

  /** Notes that somebody has pressed a button. */
  pressed({ label, customId }: Offer): void {
    this.#tried.push(label);
    if (!customId.includes("next-scene")) return;
    this.#tried = [];
    this.#planned = false;
  }

  /** Makes their next move, and gives back the labels that it took. */
  async move(): Promise<string[]> {
    const { card, choice } = this;
    if (!card) return [];
    if (choice.label === "Plan…") return this.#plan(card, choice);
    await this.#visitor.press(card, choice.customId, choice.values);
    return [choice.label];
  }
}

export interface Outing {
  taps: string[];
  /** Times that the adventure waited for another person than the one who last acted. */
  handOvers: number;
}

/** Far more than any adventure takes. */
const MOST_MOVES = 400;

/** Plays from the first card to the end. Whoever has the phone in hand goes on until the game waits for somebody else. */
export async function seeItThrough(party: readonly Adventurer[], settled: () => Promise<unknown>): Promise<Outing> {
  const outing: Outing = { taps: [], handOvers: 0 };
  let [player] = party;
  for (let moves = 0; moves < MOST_MOVES && player; moves++) {
    await settled();
    if (player.isOver) return outing;
    const next = player.mayAct ? player : party.find(({ mayAct }) => mayAct);
    if (!next) break;
    if (next !== player) outing.handOvers++;
    player = next;
    const { choice } = player;
    outing.taps.push(...(await player.move()));
    for (const each of party) each.pressed(choice);
  }
  throw new Error(
    `The adventure did not end, after ${outing.taps.slice(-8).join(", ")}:\n${player?.card && textOf(player.card)}`,
  );
}
