import { setTimeout as sleep } from "node:timers/promises";
import { ComponentType } from "discord-api-types/v10";
import type { Message } from "../../src/practice/discord/chat.ts";
import type { Entry } from "../../src/practice/discord/controls.ts";
import { controlsOf, fieldsOf, labelOf, optionsOf } from "../../src/practice/discord/controls.ts";
import type { Answer } from "../../src/practice/discord/interactions.ts";
import type { Values } from "../../src/practice/discord/option-values.ts";
import type { StandIn } from "../../src/practice/discord/stand-in.ts";
import type { Visitor } from "../../src/practice/discord/visitor.ts";
import { readPress } from "../../src/views/message/presses.ts";
import { COLOURS } from "../../src/views/message/reply.ts";

/** A whole number below `bound`. */
export type Random = (bound: number) => number;
type Line = [seat: string, command: string, values?: Values];

export function oneOf<T>(random: Random, items: readonly T[]): T {
  return items[random(items.length)] as T;
}

export function isLiveCard({ components }: Message): boolean {
  return components.some((it) => it.type === ComponentType.Container && it.accent_color === COLOURS.turn);
}

const OPENINGS: Line[][] = [
  [
    ["gm", "game start", { rules: "supersystem", map: "arena" }],
    ["p1", "character sample", { name: "Wildman" }],
    ["p2", "character sample", { name: "Doc Shock" }],
    ["gm", "scene start"],
  ],
  [
    ["gm", "game start", { rules: "pulp", map: "12x12" }],
    ["p1", "character sample", { name: "Indiana Jack" }],
    ["p2", "character sample", { name: "Bruno" }],
    ["gm", "scene start"],
  ],
  [["gm", "spar"]],
  [
    ["gm", "game start", { rules: "pulp", map: "none" }],
    ["p1", "character sample", { name: "Indiana Jack" }],
    ["p2", "character sample", { name: "Bruno" }],
    ["gm", "scene start"],
  ],
];

/** Each table after those is a challenge, between people who play nowhere else. */
const RIVALS = [
  ["p3", "p4"],
  ["admin", "p4"],
];
export const SAMPLES: Record<string, string> = { p3: "Wildman", p4: "Warbot", admin: "Doc Shock" };

/** The people in one channel. They know only what the chat shows them. */
export class Players {
  /** For a challenge, this is its thread once that has been made. */
  channel: string;
  /** Where a challenge was made. */
  readonly home?: string | undefined;
  /** Each was typed into one command, so it may be in the journal once. */
  readonly tags: string[] = [];
  /** The id of each button or option that was pressed, each time that the press was answered in public. */
  readonly honoured: string[] = [];
  /** The cards that a moderator took away, as they were then. */
  readonly deleted: Message[] = [];
  readonly #standIn: StandIn;
  readonly #random: Random;
  readonly #script: Line[];
  readonly #cards = new Set<Message>();
  readonly #rivals: string[];
  #taps = 0;

  constructor(standIn: StandIn, index: number, random: Random) {
    const kinds = OPENINGS.length + 1;
    const opening = OPENINGS[index % kinds];
    this.channel = opening && index % 3 === 2 ? `forum/game-${index}` : `game-${index}`;
    this.home = opening ? undefined : this.channel;
    this.#standIn = standIn;
    this.#random = random;
    this.#rivals = opening ? [] : (RIVALS[Math.floor(index / kinds) % RIVALS.length] ?? []);
    this.#script = [
      ...(opening ?? this.#rivals.map((seat): Line => [seat, "character sample", { name: SAMPLES[seat] ?? "" }])),
    ];
    const here = standIn.channels.open(this.channel);
    standIn.channels.setMaxListeners(0).on("change", () => {
      if (this.home) this.channel = standIn.channels.all().find(({ parent }) => parent === here)?.path ?? this.home;
    });
    standIn.chat.on("change", (change, message) => {
      if (message.channel.path !== this.channel || message.onlyFor) return;
      if (change === "deleted") this.#cards.delete(message);
      else if (message.laidOut) this.#cards.add(message);
      if (change === "posted" && opening && message.embeds.some(({ description }) => description?.includes("🏆")))
        this.#script.push(["gm", "gm rest"], ["gm", "scene start"]);
    });
  }

  async act(): Promise<void> {
    const [line] = this.#script;
    const [roll, cards] = [this.#random(100), [...this.#cards]];
    const live = cards.at(-1);
    if (line) {
      const answer = await this.#type(line);
      if (answer.kind === "replied" && this.#script[0] === line) this.#script.shift();
    } else if (this.channel === this.home) await this.#agreeToFight();
    else if (roll < 60) await this.#press(live, roll < 15 ? 2 : 1);
    else if (roll < 66) await this.#press(cards.at(-2 - this.#random(3)), 1);
    else if (roll < 68) this.#standIn.chat.chatter(this.#standIn.channels.open(this.channel));
    else if (roll < 70 && live) {
      this.deleted.push({ ...live });
      this.#standIn.chat.delete(live);
    } else await this.#type(this.#anyCommand());
  }

  /** The next step to a challenge's battle. If a card has been lost, the challenge is made again. */
  async #agreeToFight(): Promise<void> {
    const [challenger = "", opponent = ""] = this.#rivals;
    const latest = this.#standIn.as(opponent, this.channel).messages().at(-1);
    const steps = ["Pick a team…", "Accept", "Fight"];
    const button = latest && controlsOf(latest).find((control) => steps.includes(labelOf(control)));
    if (!latest || !button || this.#random(10) === 0)
      await this.#type([challenger, "team challenge", { user: opponent, map: "12x12" }]);
    else
      await this.#standIn
        .as(labelOf(button) === "Fight" ? challenger : opponent, this.channel)
        .press(latest, button.custom_id ?? "");
  }

  /** In a challenge there are only its two players. */
  #visitor(seat: string): Visitor {
    const absent = this.home && !this.#rivals.includes(seat);
    return this.#standIn.as(absent ? oneOf(this.#random, this.#rivals) : seat, this.channel);
  }

  /** A move that any game takes at any time. The bot cannot hear that a card was deleted, so then it is asked for one. */
  async speak(): Promise<void> {
    await this.#type(["gm", "say", { text: this.#tag() }]);
    const gone = this.deleted.at(-1);
    if (!gone) return;
    // A newer message may only be telling the deleted card's story again.
    const replaced = (): boolean => [...this.#cards].some((it) => isLiveCard(it) && BigInt(it.id) > BigInt(gone.id));
    // The GM's map for another channel may still be being drawn, and then they are told to try again.
    for (let tries = 0; tries < 10 && !replaced(); tries++) {
      await this.#type(["gm", "turn"]);
      await sleep(500);
    }
  }

  #tag(kind: "tag" | "secret" = "tag"): string {
    const tag = `${kind}${this.tags.length}x`;
    this.tags.push(tag);
    return tag;
  }

  #anyCommand(): Line {
    const lines: (() => Line)[] = [
      () => ["gm", "say", { text: this.#tag() }],
      () => ["p1", "roll", { pool: "4D", label: this.#tag() }],
      () => ["p2", "roll", { pool: "2d10+3", label: this.#tag() }],
      () => ["gm", "gm damage", { who: "all", amount: 1 }],
      () => ["gm", "gm heal", { who: "all", amount: 1 }],
      () => ["gm", "gm save", { who: "all", damage: 1, ask: true }],
      () => ["gm", "attack", { character: "Jack", target: "Bruno", range: "6", difficulty: "normal" }],
      () => ["gm", "attack", { character: "Bruno", target: "Jack", difficulty: "normal" }],
      () => ["gm", "done"],
      () => [
        oneOf(this.#random, ["gm", "p1", "p2"]),
        "orders",
        { plan: oneOf(this.#random, ["attack nearest", "attack weakest", "hold", "none"]) },
      ],
      () => ["p1", "roll", { pool: "3D", label: this.#tag("secret"), secret: true }],
      () => ["gm", "say", { text: this.#tag("secret"), to: "p1" }],
      () => ["gm", "gm spawn", { name: "Lurker", hidden: true }],
      () => ["gm", "gm reveal", { who: "Lurker" }],
      () => ["p2", "turn"],
      () => ["gm", "game undo"],
      () => ["gm", "scene start"],
    ];
    return oneOf(this.#random, lines)();
  }

  #type([seat, command, values]: Line): Promise<Answer> {
    return this.#visitor(seat).command(command, values);
  }

  async #press(card: Message | undefined, times: number): Promise<void> {
    if (!card || controlsOf(card).length === 0) return;
    const visitor = this.#visitor(oneOf(this.#random, ["gm", ...card.pings]));
    const answer = await this.#tap(visitor, card, times);
    // A private panel has the finer moves, or the choices of a question.
    if (answer && "message" in answer && answer.message.onlyFor) await this.#tap(visitor, answer.message, 1);
  }

  async #tap(visitor: Visitor, message: Message, times: number): Promise<Answer | undefined> {
    const control = oneOf(this.#random, controlsOf(message));
    if (!control || !this.#standIn.chat.find(message.id)) return undefined;
    const values = "options" in control ? [oneOf(this.#random, control.options).value] : [];
    const id = values[0] ?? control.custom_id ?? "";
    const meant = readPress(id);
    // A button of free play names no revision and no question, so only a double tap of it must act once.
    const once = meant?.kind === "do" && (meant.expected.revision ?? meant.expected.question) !== undefined;
    const tap = once ? id : `${id}, tap ${this.#taps++}`;
    const press = async () => {
      let answer = await visitor.press(message, control.custom_id ?? "", values);
      if (answer.kind === "form") answer = await visitor.submit(answer.form, fill(fieldsOf(answer.form)));
      const told = (answer.kind === "replied" || answer.kind === "updated") && !answer.message.onlyFor;
      if (told && meant?.kind === "do") this.honoured.push(tap);
      return answer;
    };
    const [answer] = await Promise.all(Array.from({ length: times }, press));
    return answer;
  }
}

/** Takes the first thing that each field offers. */
function fill(fields: ReturnType<typeof fieldsOf>): Record<string, Entry> {
  const known: Record<string, string> = { to: "2 north", range: "6" };
  return Object.fromEntries(
    fields.flatMap(({ component: field }): [string, Entry][] => {
      if (field.type === ComponentType.Checkbox) return [];
      if (field.type !== ComponentType.TextInput)
        return field.required === false
          ? []
          : [
              [
                field.custom_id,
                optionsOf(field)
                  .slice(0, 1)
                  .map(({ value }) => value),
              ],
            ];
      return [
        [field.custom_id, known[field.custom_id] ?? (field.required ? (field.placeholder?.split(",")[0] ?? "") : "")],
      ];
    }),
  );
}
