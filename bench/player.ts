import type { Message } from "../src/practice/discord/chat.ts";
import { controlsOf, labelOf } from "../src/practice/discord/controls.ts";
import type { Answer } from "../src/practice/discord/interactions.ts";
import type { Visitor } from "../src/practice/discord/visitor.ts";
import { textOf } from "./bots.ts";

/** A button, or an option in a menu. */
interface Offer {
  label: string;
  detail: string;
  customId: string;
  values: string[];
}

const ATTACK = /^(Attack|Shoot|Close and attack|Mental attack on) /;

function offersOn(card: Message): Offer[] {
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

/** Attacks the weakest foe in reach, or else advances, and then ends the turn. To a question it takes the first answer. */
function choose(card: Message): Offer | undefined {
  const offers = offersOn(card);
  const buttons = offers.filter(({ values }) => values.length === 0);
  const [attack] = offers.filter(({ label }) => ATTACK.test(label)).sort((a, b) => foesVitality(a) - foesVitality(b));
  const advance = !textOf(card).includes("attack made") && buttons.find(({ label }) => label.startsWith("Advance"));
  return attack ?? (advance || buttons.find(({ label }) => label === "End turn")) ?? offers[0];
}

/** Someone who knows only what the channel shows, and who never types. */
export class Player {
  readonly #visitor: Visitor;

  constructor(visitor: Visitor) {
    this.#visitor = visitor;
  }

  /** The card that waits for this player, if the latest one does. */
  get card(): Message | undefined {
    const card = this.#visitor.messages().findLast(({ components }) => components.length > 0);
    const me = `<@${this.#visitor.person.id}>`;
    return card && [`${me} to play`, `❓ ${me}`].some((words) => textOf(card).includes(words)) ? card : undefined;
  }

  tap(card: Message): Promise<Answer> {
    const offer = choose(card);
    if (!offer) throw new Error(`Nothing can be pressed on this card:\n${textOf(card)}`);
    return this.#visitor.press(card, offer.customId, offer.values);
  }
}
