import type { Message } from "../src/practice/discord/chat.ts";
import type { Values } from "../src/practice/discord/option-values.ts";
import type { StandIn } from "../src/practice/discord/stand-in.ts";
import { cardOn, mapOn, publicAnswer, textOf } from "./bots.ts";
import { millisecondsOf } from "./measure.ts";

type Seat = "p1" | "p2";

const TEAMS: Record<Seat, string[]> = { p1: ["Arc", "Bolt"], p2: ["Comet", "Dynamo"] };
/** Shooters who can take a great deal, so that with the GM's healing the battle never ends. */
const STATS = "Stk 7[1] Dge 5[1] Str 4 Tou 5[1] Mnd 4 Res 5 Sen 5 AP 8 Vitality 99 Ranged 7[1]";
const HEAL_AFTER = 20;

/** A SuperSystem battle of two against two, in which each model in turn shoots, then ends its turn. */
export class Battle {
  /** Commands that have been stored and announced. */
  moves = 0;
  /** A bot that is started again has a new one. */
  standIn: StandIn;
  readonly #channel: string;
  readonly #map: string;
  readonly #turns = { p1: 0, p2: 0 };
  #card = "";

  constructor(standIn: StandIn, channel: string, map: string) {
    this.standIn = standIn;
    this.#channel = channel;
    this.#map = map;
  }

  async begin(): Promise<this> {
    await this.#command("gm", "game start", { rules: "supersystem", map: this.#map });
    for (const [seat, names] of Object.entries(TEAMS)) {
      for (const name of names) await this.#command(seat, "character create", { name, stats: STATS });
      await this.#command(seat, "orders", { initiative: "first" });
    }
    await this.#mapOf(await this.#command("gm", "scene start"));
    return this;
  }

  /** Plays one model's turn. Gives back how long its `/attack` took, from the gateway to the reply. */
  async turn(): Promise<number> {
    const seat = this.#card.includes(` · @${this.standIn.people.p1.name}`) ? "p1" : "p2";
    const place = this.#turns[seat]++ % 2;
    const [character = "", target = ""] = [TEAMS[seat][place], TEAMS[seat === "p1" ? "p2" : "p1"][place]];
    const attack = { character, target, ...(this.#map === "none" && { range: "10" }) };

    let reply: Message | undefined;
    const time = await millisecondsOf(async () => {
      reply = await this.#command(seat, "attack", attack);
    });
    if (!reply?.components.length) throw new Error("An attack brought no turn card");
    await this.#mapOf(reply);
    await this.#mapOf(await this.#command(seat, "done"));
    if ((this.#turns.p1 + this.#turns.p2) % HEAL_AFTER === 0)
      await this.#mapOf(await this.#command("gm", "gm heal", { who: "all", amount: 99 }));
    return time;
  }

  async #command(seat: string, name: string, values?: Values): Promise<Message> {
    const message = await publicAnswer(this.standIn, await this.standIn.as(seat, this.#channel).command(name, values));
    await cardOn(this.standIn, message);
    this.moves++;
    if (message.components.length > 0) this.#card = textOf(message);
    return message;
  }

  /** Players look at the map before they move again. */
  async #mapOf(message: Message): Promise<void> {
    if (this.#map !== "none" && message.components.length > 0) await mapOn(this.standIn, message);
  }
}

export function battlesIn(standIn: StandIn, count: number, map: string): Promise<Battle[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => new Battle(standIn, `${map}-${index}`, map).begin()));
}

/** Plays all the battles at once, as fast as the bot answers. Gives back how many moves were stored. */
export async function playFor(battles: readonly Battle[], milliseconds: number): Promise<number> {
  const moves = (): number => battles.reduce((sum, battle) => sum + battle.moves, 0);
  const [before, end] = [moves(), performance.now() + milliseconds];
  await Promise.all(
    battles.map(async (battle) => {
      while (performance.now() < end) await battle.turn();
    }),
  );
  return moves() - before;
}
