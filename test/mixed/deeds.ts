import type { Table } from "../../src/records/table.ts";
import type { Model, RulesName } from "../../src/rules/state/game.ts";
import { modelsById, ownerOf } from "../../src/rules/state/lookup.ts";
import { inPlay, sideOf } from "../../src/rules/state/pieces.ts";
import { thingsOf } from "../../src/rules/state/places.ts";
import { speedOf } from "../../src/rules/state/riders.ts";
import { writePress } from "../../src/views/message/presses.ts";
import type { Random } from "../rules/random-play.ts";
import { isPress, PEOPLE, type Room, whoIs } from "./room.ts";

/** Something that one person does in both twins. The GM's secrets differ: `twin` is what the second does instead. */
export interface Deed {
  who: string;
  line: string;
  twin?: string | null;
  /** The first twin sits this one out. */
  onlyTwin?: boolean;
}

const SUPER = "Stk 6 Str 4 Dge 3 Tou 3 Mnd 3 Res 3 Sen 3 AP 8 Vitality 4";
const SHEETS = {
  supersystem: [
    `${SUPER}, Surge 9D (ranged, blast 1, pushes 2, uses 2)`,
    `${SUPER}, Ranged Attack 5D, Mend 3D (close, heals), Blink (teleport 4, once)`,
    `${SUPER}, Flight, Daze 6D (mental, stuns), Shove 9D (close, pushes 3)`,
    `${SUPER}, Snare 6D (ranged, vs Strength, holds), Regeneration 2D, carries 2 flares`,
  ],
  pulp: [
    "weapons 3, luck 2, carries Dynamite, Pistol",
    "agility 3, weapons 2, luck 1, carries Rifle, 2 flares",
    "strength 3, intuition 3, carries Sword",
  ],
};
const WEAPONS = {
  supersystem: ["Surge", "Daze", "Shove", "Snare", "Mend", "grab"],
  pulp: ["Dynamite", "Pistol", "Fists"],
};

/** Two things to write on a private sheet. */
const PRIVATE = {
  supersystem: ["Nightfall 2D (close, heals)", "Daybreak 3D (close, heals, once)"],
  pulp: ["driving 3", "occult 4"],
};

const PLAYERS = PEOPLE.slice(1);
const HEROES = ["Ann", "Bob", "Cy"];
const THINGS = { Gate: "door", Hatch: "door", Idol: "prize", Gem: "prize", Plaza: "zone", Urn: "prop" };

export function opening(rules: RulesName, { chance, pick, below }: Random, tabletop: boolean): Deed[] {
  const mapped = chance(75) && !tabletop;
  const gm = [
    `/game start rules:${rules} map:${mapped ? "12x10" : tabletop ? "tabletop" : "none"}`,
    chance(80) && "/game settings setting:cast-sheets value:private",
    chance(50) && `/game settings setting:rounds value:${2 + below(4)}`,
    chance(30) && "/game settings setting:deadline value:24",
    mapped && "/gm terrain kind:wall area:A5:H5",
    mapped && "/gm terrain kind:cover area:I7:J7",
    rules === "pulp" && "/gm weapon name:Dynamite normal:20 difficult:40 damage:1 blast:4 uses:2",
    rules === "pulp" && "/game settings setting:budget value:500",
    chance(50) && `/gm difficulty level:${rules === "pulp" ? "normal" : "2"}`,
  ];
  const players = PLAYERS.slice(0, 2 + below(2)).flatMap((who, index) =>
    [
      `/character create name:${HEROES[index]} stats:${index === 0 ? SHEETS[rules][0] : pick(SHEETS[rules])}`,
      chance(40) && `/character create name:${HEROES[index]}'s friend stats:${pick(SHEETS[rules])}`,
      chance(40) && `/team edit side:${pick(["Reds", "Blues"])}`,
    ].flatMap((line) => (line ? { who, line } : [])),
  );
  const cast = [
    chance(60) && `/gm spawn name:Thug count:2 stats:${pick(SHEETS[rules])}`,
    ...(chance(50)
      ? [`/gm spawn name:Robot team:Robots stats:${pick(SHEETS[rules])}`, "/team edit team:Robots bot:True"]
      : []),
  ];
  const byGm = (lines: (string | false)[]) => lines.flatMap((line) => (line ? { who: "gm", line } : []));
  const at = (cells: string) => (mapped ? cells : 1 + below(8));
  const things = [
    `/gm object name:Gate kind:door at:${at("C5")}`,
    `/gm object name:Idol kind:prize at:${at(pick(["F7", "F3"]))}`,
    `/gm object name:Plaza kind:zone at:${at("E6:H8")}`,
    chance(50) && `/gm spawn name:Truck stats:${SHEETS[rules][2]} side:none speed:8 at:${at("F9")}`,
    chance(50) && `/gm spawn name:Lurker stats:${pick(SHEETS[rules])} at:${at("J8")} hidden:True`,
    `/gm goal win:${pick(["carry Idol to Plaza", "hold Plaza for 2", "get 1 to Plaza", "fell Ann", "last 2 side:cast", "Ann lasts 1", "Bob lasts 2"])}`,
  ];
  return [...byGm(gm), ...players, ...byGm(cast), ...byGm(chance(70) ? things : [])];
}

/** What somebody might do next: mostly what the card offers, but anything at any time. */
export function nextDeed(room: Room, table: Table, random: Random): Deed {
  const { chance, pick, below } = random;
  const { game, seats } = table;
  const { rules, scene, field } = game;
  const gm = whoIs(seats.find(({ role }) => role === "gm")?.userId) ?? "gm";
  const player = pick(PEOPLE.filter((name) => name !== gm));
  const awaited = seats.flatMap(({ waiting, userId }) => (waiting && whoIs(userId)) || []);
  const mover = awaited.length > 0 && chance(90) ? pick(awaited) : pick(PEOPLE);

  const playerOf = (model: Model) => whoIs(seats.find(({ seat }) => seat === ownerOf(game, model))?.userId) ?? gm;
  const own = pick(game.models.filter((model) => playerOf(model) === mover)) as Model | undefined;
  const foes = inPlay(game).filter((model) => !own || sideOf(game, model) !== sideOf(game, own));
  const anyone = () => (chance(15) ? pick(["Lurker", "Spy"]) : pick(game.models)?.name) ?? "Ann";
  const foe = () => (chance(80) && pick(foes)?.name) || anyone();
  const inScene = (scene ?? game.draft?.scene)?.things ?? [];
  const thing = (kind?: string) =>
    (chance(85) && pick(inScene.filter((each) => !kind || each.kind === kind))?.name) || pick(Object.keys(THINGS));
  const cell = () => `${pick([..."ABCDEFGHIJKL"])}${1 + below(10)}`;
  const spot = () => (field ? cell() : String(1 + below(12)));
  const exit = () => (field && chance(60) ? `the ${pick(["north", "south", "east"])} edge` : thing("zone"));
  const place = () => pick([thing(), thing(), foe(), exit(), field ? cell() : "nearest"]);
  const listener = foe();
  const vehicle = () => pick(game.models.filter(speedOf))?.name ?? "Truck";
  const sheet = () => pick(SHEETS[rules]);
  const maybe = (percent: number, words: string) => (chance(percent) ? words : "");
  const as = own ? maybe(60, ` character:${own.name}`) : "";

  const setOut = () => {
    const [name, kind] = pick(Object.entries(THINGS));
    const at =
      field && kind === "zone"
        ? pick(["A1:D3", "E7:L9"])
        : field && kind === "door" && chance(70)
          ? pick(["C5", "F5"])
          : spot();
    return `/gm object name:${name} kind:${kind} at:${at}${kind === "door" ? maybe(40, " locked:True") : ""}${kind === "prop" ? " vitality:1" : ""}`;
  };
  const goal = () => {
    const rounds = (scene?.round ?? 1) + below(3);
    const win = pick([
      `fell ${anyone()}`,
      `carry ${thing("prize")} to ${exit()}`,
      `hold ${thing("zone")} for 2`,
      `get ${pick(["1", "all", anyone()])} to ${exit()}`,
      `last ${rounds}`,
      `${anyone()} lasts ${rounds}`,
    ]);
    return `/gm goal win:${win}${maybe(70, ` side:${pick(["players", "cast", "cast", pick(game.teams)?.name])}`)}`;
  };
  const plan = () =>
    pick([
      `attack ${foe()}`,
      `attack ${foe()} then nearest`,
      `attack ${thing()} then weakest`,
      `attack nearest with ${pick(WEAPONS[rules])}`,
      "attack nearest",
      `go ${pick([thing(), exit(), cell()])}${pick(["", " then hold", " then attack nearest"])}`,
      `take ${thing("prize")}${pick(["", ` then go ${exit()}`, " then keep away"])}`,
      `carry ${thing("prize")} to ${exit()}`,
      `open ${thing("door")} then search ${thing("prop")}`,
      `hold ${thing("zone")}`,
      `guard ${pick([anyone(), thing()])}`,
      "keep away",
      "goal",
      "auto",
      "hold",
      "none",
    ]);

  const by = (who: string, ...lines: string[]): Deed => ({ who, line: pick(lines) });
  /** A secret that one twin has, or both. In a scene, what is done to something that has been found is no secret. */
  const secret = (...lines: string[]): Deed => {
    const deed = by(gm, ...lines);
    const isPlayers = (model: Model) => typeof game.teams.find(({ id }) => id === model.team)?.owner === "number";
    const found = [...game.models, ...thingsOf(game), ...game.hidden.map(({ model }) => model).filter(isPlayers)].some(
      ({ name }) => /^(Lurker|Spy|\w+X)/.test(name) && deed.line.includes(name.split(" ")[0] ?? ""),
    );
    return found ? deed : { ...deed, ...pick([{}, { twin: null }, { onlyTwin: true }]) };
  };
  const differing = (line: (words: string) => string, [first = "", second = ""]: string[]): Deed => ({
    who: gm,
    line: line(first),
    twin: line(second),
  });
  const isPrivate =
    game.settings["cast-sheets"] === "private" &&
    typeof game.teams.find(({ name }) => name === "Shades")?.owner !== "number";
  const card = room.state.card.revision === table.ledger.revision ? room.state.card.ids : [];
  // A replay is only a drawing, and is pressed when the card is checked.
  const offered = card.filter((id) => !id.startsWith("replay"));
  const moves = offered.filter((id) => isPress(id, "do", "all-out", "undo", "tracker"));
  const panel = room.state.panels[mover]?.filter((id) => !isPress(id, "erase", "delete")) ?? [];

  if (table.status === "ended")
    return chance(50) ? by(gm, "/game undo") : by(pick(PEOPLE), `/game start rules:${rules}`);
  if (table.status === "paused" && chance(60)) return by(pick(PEOPLE), "/game resume");
  if (!seats.some(({ role }) => role === "gm") && chance(50)) return by(player, `/game gm user:${player}`);

  const playing = scene ? 1 : 0;
  // Whoever must last is knocked down and stood up again, before their round ends and after it.
  const [lasting] = modelsById(game, scene?.goals.flatMap((goal) => (goal.kind === "last" && goal.models) || []) ?? []);
  const choices: [weight: number, deed: () => Deed][] = [
    [offered.length > 0 ? 4 + 16 * playing : 0, () => by(mover, ...offered)],
    [moves.length > 0 ? 40 : 0, () => by(mover, ...moves)],
    [panel.length > 0 ? 20 * playing : 0, () => by(mover, ...panel)],
    [
      8 * playing,
      () =>
        by(
          mover,
          `/attack target:${pick([foe(), foe(), thing(), field ? cell() : foe()])}${as}${maybe(70, ` with:${pick(WEAPONS[rules])}`)}${field ? "" : ` range:4${maybe(60, " anyway")}`}${maybe(30, " approach:True")}`,
        ),
    ],
    [8 * playing, () => by(mover, `/move to:${place()}${as}`, `/use thing:${thing()}${as}`, "/done")],
    [3, () => by(mover, `/use thing:${pick(["flare", "Idol", "Rifle"])}${as}${maybe(50, ` how:give to:${anyone()}`)}`)],
    [2, () => by(gm, `/gm award who:${anyone()} item:${pick(["3 flares", "-1 flare", "Idol"])}`)],
    [1, () => secret("/gm award who:Lurker item:2 flares")],
    [8 * playing, () => by(pick(PEOPLE), `/orders plan:${plan()}${maybe(30, " wake:never")}`)],
    [
      2,
      () =>
        by(
          mover,
          `/act doing:climb skill:${rules === "pulp" ? "agility" : "strength"}${as}`,
          "/orders react:fire",
          "/say text:Onward",
        ),
    ],
    [
      scene ? 5 : 10,
      () => by(gm, setOut(), setOut(), goal(), goal(), goal(), `/gm object name:${thing()} remove:True`),
    ],
    [
      scene ? 7 : 10,
      () =>
        secret(
          `/gm spawn name:${pick(["Lurker", "Spy"])} stats:${sheet()} at:${spot()} hidden:True${maybe(30, " team:Cult")}`,
          `/gm spawn name:${pick(["Lurker", "Spy"])} stats:${sheet()} hidden:True`,
          `${setOut().replace(/name:\w+/, (name) => `${name}X`)} hidden:True`,
          `/gm goal win:${pick(["fell Lurker", "Spy lasts 2", "carry GemX to the south edge"])}`,
          `/gm object name:TrapX kind:door at:${spot()} hidden:True`,
          "/gm damage who:Lurker amount:1",
          "/character remove name:Spy",
        ),
    ],
    [
      4,
      () =>
        by(
          gm,
          `/gm set who:${anyone()} side:${pick(["none", "players", "cast", "default", "Reds"])}`,
          `/gm set who:${anyone()} speed:${pick([0, 6])}`,
          `/gm spawn name:Truck stats:${sheet()} speed:8${maybe(70, " side:none")} at:${spot()}`,
          `/gm place who:${pick([anyone(), "players"])} at:${vehicle()}`,
          `/move to:${place()} character:${vehicle()}`,
        ),
    ],
    [
      game.models.some(speedOf) ? 5 * playing : 0,
      () => by(mover, `/use thing:${vehicle()}${as}`, `/move to:${vehicle()}${as}`),
    ],
    [scene ? 0 : 5, () => secret(setOut(), goal(), `/gm place who:players at:${spot()}`)],
    [1, () => differing((words) => `/gm object name:Urn reveals:Clue ${words}`, ["one", "two"])],
    [
      isPrivate ? 2 : 0,
      () =>
        differing((words) => `/gm spawn name:Shade team:Shades stats:${SHEETS[rules][0]}, ${words}`, PRIVATE[rules]),
    ],
    [
      2,
      () =>
        by(
          gm,
          "/team show team:The cast share:True",
          "/team show team:Shades share:True",
          `/character show name:${anyone()} share:True`,
          `/odds attack attacker:${anyone()} target:${anyone()} range:4 share:True`,
          "/turn",
        ),
    ],
    [
      5,
      () =>
        by(
          gm,
          "/gm reveal who:all",
          `/gm damage who:${anyone()} amount:${1 + below(4)}`,
          `/gm heal who:${anyone()} amount:1`,
          `/gm set who:${anyone()} conditions:${pick(["stunned", "held", "knocked down", "hidden"])}`,
          `/gm place who:${anyone()} at:${spot()}`,
          `/gm spawn name:Thug stats:${sheet()}${maybe(50, ` at:${spot()}`)}`,
          `/gm terrain kind:${pick(["wall", "open"])} area:${cell()}`,
          `/character remove name:${anyone()}`,
          "/gm skip",
        ),
    ],
    [
      4,
      () =>
        by(
          player,
          "/scene leave",
          "/scene join",
          "/scene join",
          "/game leave",
          `/game claim team:${pick(game.teams)?.name}`,
          `/character create name:${pick(HEROES)} stats:${sheet()}`,
          `/character remove name:${pick(HEROES)}`,
        ),
    ],
    [
      4 * playing,
      () =>
        by(
          mover,
          `/attack target:${field && chance(40) ? cell() : foe()} with:${WEAPONS[rules][0]}${field ? "" : " range:6 anyway"}`,
        ),
    ],
    [3 * playing, () => by(mover, `/move to:${field ? pick([exit(), thing("prize"), thing("door")]) : thing()}`)],
    [
      2,
      () =>
        by(
          gm,
          `/character edit name:${anyone()} stats:${sheet()}`,
          `/character edit name:${anyone()} rename:${pick(["Ann", "Dot", "Gate"])}`,
          `/team edit team:${pick(game.teams)?.name} ${pick(["bot:True", `owner:${player}`, "side:Reds"])}`,
          `/gm check who:${anyone()} skill:strength damage:1${maybe(50, " secret:True")}`,
          `/gm save who:${anyone()} ask:True`,
          `/gm object name:${thing()} ${pick(["hidden:True", "skill:strength damage:1", "key:Idol"])}`,
          `/scene join who:${anyone()}`,
          `/say text:Psst to:${player}`,
        ),
    ],
    [scene || rules === "pulp" ? 0 : 1, () => by(player, "/scene start scenario:hold")],
    [
      scene || rules !== "pulp" ? 0 : 2,
      () => by(gm, ...[1, 3, 4].map((number) => `/gm adventure name:Jade Heron scene:${number}`)),
    ],
    [
      lasting ? 12 : 0,
      () => by(gm, lasting?.vitality ? `/gm damage who:${lasting.name} amount:9` : `/gm rest who:${lasting?.name}`),
    ],
    [2 * playing, () => by(mover, "/away")],
    [4, () => by(pick([gm, player]), "/game undo")],
    [2, () => by(pick(PEOPLE), "wait", "wait", "/away until:back", "/away until:back", "/game pause")],
    [scene ? 0 : 14, () => by(chance(70) ? gm : player, "/scene start")],
    [scene ? 2 : 7, () => by(gm, "/scene start turns:False")],
    [scene?.free ? 3 : 0, () => by(gm, "/scene start turns:True")],
    [
      3,
      () =>
        by(
          mover,
          `/use thing:${foe()}${as}`,
          `/use thing:${pick([anyone(), thing()])}${as} luck:True`,
          `/act doing:plead skill:${rules === "pulp" ? "persuasion" : "mind"} target:${foe()}${as}`,
        ),
    ],
    [
      3,
      () => {
        const ruling = pick(["joins:players", "joins:none key:Idol", "damage:1", "uncovers:GemX"]);
        return by(gm, `/gm object name:${foe()} ${ruling}`);
      },
    ],
    [1, () => differing((words) => `/gm object name:${listener} reveals:Clue ${words}`, ["one", "two"])],
    [2, () => by(mover, `/notes add title:Note ${below(9)} text:Hm${maybe(40, ` to:${pick(PEOPLE)}`)}`, "/notes show")],
    [1, () => secret(`/notes add title:Twist ${below(9)} text:Twins to:${gm}`, "/gm adventure note:Twins")],
    [1, () => by(gm, "/gm adventure")],
    [scene ? 0 : 8, () => by(gm, "/gm rest who:all")],
    [
      1,
      () =>
        pick([
          by(gm, "/scene end", "/game end"),
          by(player, "/scene concede"),
          by(pick(PEOPLE), writePress({ kind: "erase" })),
        ]),
    ],
    [3, () => by(gm, "restart", "restart", "restart", "move")],
  ];
  let left = below(choices.reduce((sum, [weight]) => sum + weight, 0));
  for (const [weight, deed] of choices) {
    if (left < weight) return deed();
    left -= weight;
  }
  throw new Error("No deed was chosen");
}
