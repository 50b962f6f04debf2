import type { Message } from "../src/practice/discord/chat.ts";
import { controlsOf, labelOf } from "../src/practice/discord/controls.ts";
import type { Answer } from "../src/practice/discord/interactions.ts";
import type { Visitor } from "../src/practice/discord/visitor.ts";
import { textOf } from "./bots.ts";

/** A button, or an option in a menu. */
export interface Offer {
  label: string;
  detail: string;
  customId: string;
  values: string[];
}

const ATTACK = /^(?:.+: )?(Attack|Shoot|Close and attack|Mental attack on|Fire at)(?:$| (?!the |at a range))/;

export function offersOn(card: Message): Offer[] {
  return controlsOf(card).flatMap((control) => {
    const customId = control.custom_id ?? "";
    if (!("options" in control)) return [{ label: labelOf(control), detail: "", customId, values: [] }];
    return control.options.map(({ label, description, value }) => ({
      label,
      detail: description ?? "",
      customId,
      values: [value],
    }));
  });
}

function foesVitality({ detail }: Offer): number {
  return Number(/foe has ♥ (\d+)/.exec(detail)?.[1] ?? 1000);
}

export function labelled(offers: readonly Offer[], ...labels: RegExp[]): Offer | undefined {
  return labels.flatMap((label) => offers.find((offer) => label.test(offer.label)) ?? [])[0];
}

/** By hand: attacks the weakest foe in reach, or else advances, and then ends the turn. To a question, the first answer. */
export function byHand(offers: readonly Offer[], text: string): Offer | undefined {
  const moves = offers.filter(
    ({ label }) => !/^(Plan…|Dice|Answer…|Keep attacking|Always fire back|All points|Take a draw)|⚠/.test(label),
  );
  const buttons = moves.filter(({ values }) => values.length === 0);
  const [attack] = moves.filter(({ label }) => ATTACK.test(label)).sort((a, b) => foesVitality(a) - foesVitality(b));
  const advance =
    !text.includes("attack made") &&
    labelled(buttons, /^Fire or advance/, /^All fire/, /^(.+: )?((All a|A)dvance|Move for a shot)/);
  return (
    labelled(buttons, /^End scene/, /^Fight on/) ??
    (labelled(buttons, /^Fire or advance/, /^All fire/) ||
      attack ||
      advance ||
      labelled(buttons, /^(End turn|All done|Done)$/) ||
      moves[0])
  );
}

/** Someone who knows only what the channel shows, and who never types. */
export class Player {
  readonly #visitor: Visitor;
  /** The button by which they give their plans, if they give any. */
  readonly #plans: RegExp | null;
  #planned = false;

  constructor(visitor: Visitor, plans: RegExp | null) {
    this.#visitor = visitor;
    this.#plans = plans;
  }

  get #name(): string {
    return `@${this.#visitor.person.name}`;
  }

  /** The card that waits for this player, if the latest one does. */
  get card(): Message | undefined {
    const card = this.#visitor.messages().findLast((message) => message.laidOut);
    const toPlay = [` · ${this.#name}`, ...(this.#visitor.person.seat === "gm" ? [" · the GM"] : [])];
    // With no foe left, there is nothing to do but wait for the GM's answer.
    const over = card && textOf(card).includes("End the scene, or play on?");
    const calls = [`❓ ${this.#name}`, ...(over ? [] : toPlay)];
    return card && calls.some((words) => textOf(card).includes(words)) ? card : undefined;
  }

  /** Deals with the latest card, though it waits for somebody else. */
  playAhead(): Promise<number> {
    const card = this.#visitor.messages().findLast((message) => message.laidOut);
    if (!card) throw new Error("No card has been posted");
    return this.play(card);
  }

  /** Plays until the card has been dealt with, and gives back the taps that it took. */
  async play(card: Message): Promise<number> {
    const offers = offersOn(card);
    const asked = labelled(offers, /^Answer…/);
    const planning = this.#plans && !this.#planned && labelled(offers, /^Plan…/);
    if (!planning && asked && textOf(card).includes(`❓ ${this.#name}`)) return 1 + (await this.#answer(card, asked));
    if (!planning || !this.#plans) {
      await this.#tap(card, (this.#plans && labelled(offers, /^Carry on/)) || byHand(offers, textOf(card)));
      return 1;
    }
    this.#planned = true;
    await this.#tap(card, planning);
    const wishes = [/^Always fire back/, this.#plans];
    let taps = 1;
    for (const wish of wishes) {
      const panel = this.#visitor.messages().findLast(isPanel);
      const offer = panel && labelled(offersOn(panel), wish);
      if (!panel || !offer) continue;
      await this.#tap(panel, offer);
      taps++;
    }
    return taps;
  }

  /** Opens their own questions, and answers until none is left or a new card is posted. */
  async #answer(card: Message, opener: Offer): Promise<number> {
    let answer = await this.#tap(card, opener);
    let taps = 0;
    while ("message" in answer && answer.message.onlyFor && offersOn(answer.message).length > 0) {
      answer = await this.#tap(answer.message, byHand(offersOn(answer.message), ""));
      taps++;
    }
    return taps;
  }

  #tap(message: Message, offer: Offer | undefined): Promise<Answer> {
    if (!offer) throw new Error(`Nothing can be pressed on this card:\n${textOf(message)}`);
    return this.#visitor.press(message, offer.customId, offer.values);
  }
}

function isPanel(message: Message): boolean {
  return textOf(message).includes("### Your plans");
}
