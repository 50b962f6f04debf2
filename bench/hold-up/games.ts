import Database from "better-sqlite3";
import { LIMITS } from "../../src/rules/text/limits.ts";
import { databaseIn } from "../bots.ts";
import { addBattles, addEntries, grow } from "../grow.ts";
import { HEROES } from "./files.ts";

/** As in a transcript. Where the right answer is a bare private one, as a refusal is, its words come with it. */
export type Line = string | [line: string, says: RegExp];

export interface Case {
  name: string;
  work: string;
  /** Played first, and not counted. */
  before?: Line[];
  /** Each is timed, and the worst counts. */
  lines: Line[];
  /** Starts something that goes on meanwhile, and gives back how to end it. */
  during?: (folder: string) => () => void;
  /** No later case needs it. */
  skippable?: boolean;
}

/** A game with a bot of its own. */
export interface Game {
  name: string;
  /** The most that it holds, which decides the target. */
  models: number;
  opening: Line[];
  prepare?: (folder: string) => void;
  cases: Case[];
}

const SPEECH = "All *quiet* on the wall. ".repeat(100).slice(0, LIMITS.speech);

function spawn(models: number): string {
  return `gm: /gm spawn name:Thug count:${models - HEROES} stats:agility 2, carries rifle`;
}

/** A backup reads the database in one transaction. This is one that lasts as long as the case. */
function backup(folder: string): () => void {
  const file = new Database(databaseIn(folder), { readonly: true });
  file.exec("begin; select count(*) from journal");
  return () => file.close();
}

const maze = (models: number): Game => ({
  name: `maze-${models}`,
  models,
  opening: ["gm: /game start rules:pulp", "p1: /team import file:heroes.txt"],
  cases: [
    {
      name: "set-up",
      work: "Lay a 60 by 60 maze, and spawn the Extras",
      lines: ["gm: /gm map file:maze.txt", spawn(models)],
    },
    { name: "start", work: "`/scene start` there, against 10 heroes", lines: ["gm: /scene start"] },
    { name: "hand-over", work: "The turn passes to the Extras", lines: ["gm: /gm skip"] },
    { name: "turn", work: "`/turn` with them up", lines: ["gm: /turn"], skippable: true },
    { name: "map", work: "`/map` with them up", lines: ["p2: /map around:all"], skippable: true },
    {
      name: "undo",
      work: "`/game undo` with them up",
      before: ["gm: /gm damage who:Thug 1 amount:1"],
      lines: ["gm: /game undo"],
      skippable: true,
    },
    { name: "advance", work: "All the Extras advance", lines: ["gm: /move character:all to:nearest"] },
  ],
});

const horde = (models: number): Game => ({
  name: `horde-${models}`,
  models,
  opening: ["gm: /game start rules:pulp map:60x60", "p1: /team import file:heroes.txt", spawn(models)],
  cases: [
    {
      name: "rulings",
      work: "The GM's commands on all the Pulp models",
      lines: [
        "gm: /gm check who:all skill:agility difficulty:normal",
        "gm: /gm save who:all damage:0 ask:true",
        "gm: /gm rulings",
        "p1: /save",
        "gm: /gm damage who:all amount:1",
        "gm: /gm heal who:all amount:1",
        "gm: /gm rest who:all",
        "gm: /gm set who:all conditions:stunned, tied up",
        "gm: /gm set who:all conditions:none",
        "gm: /gm award who:players points:1000",
        "gm: /gm weapon name:Rifle extreme:200",
        "gm: /gm difficulty level:normal",
      ],
    },
    {
      name: "placing",
      work: "Start on open ground, paint it all, and place the Extras",
      lines: [
        "gm: /scene start",
        "p1: /scene deploy who:Hero 1 at:A60",
        "gm: /gm terrain kind:cover area:A1:BH60",
        "gm: /gm place who:The cast at:A40:BH45",
      ],
    },
    {
      name: "reactions",
      work: "Every hero is asked to react, and answers",
      lines: [
        "gm: /gm situation text:The roof falls in",
        "p1: /react choice:decline",
        "p1: /orders react:never saves:roll",
      ],
    },
    {
      name: "advance",
      work: "All the Extras advance in the open",
      before: ["p1: /move character:Hero 2 to:nearest"],
      lines: ["p1: /pass", "gm: /move character:all to:nearest"],
    },
    {
      name: "volley",
      work: "All the Extras fire",
      lines: ["gm: /attack character:all target:Hero 1, Hero 2, Hero 3, Hero 4, Hero 5"],
    },
  ],
});

const adventure = (models: number): Game => ({
  name: `adventure-${models}`,
  models,
  opening: ["gm: /game start rules:pulp", "p1: /team import file:heroes.txt"],
  cases: [
    {
      name: "open",
      work: "Upload an adventure, and stage 25 things and the Extras in the maze",
      lines: [`gm: /gm adventure file:adventure-${models}.json`],
    },
    {
      name: "export",
      work: "Export that scene as it stands",
      lines: ["gm: /gm adventure export:true scene:1"],
      skippable: true,
    },
    {
      name: "hidden",
      work: "Stage its next scene, where all the Extras are hidden",
      before: ["gm: /scene end"],
      lines: ["gm: /gm adventure scene:2"],
    },
    {
      name: "exploring",
      work: "Stop the turns there, and walk among the hidden",
      lines: ["gm: /scene start turns:False", "p1: /move character:Hero 1 to:towards Gate 24", "p1: [More…]"],
    },
    {
      name: "panel",
      work: "Change that scene from the GM's panel",
      lines: ["gm: /gm adventure", "gm: [Scenes… > 2.]", "gm: [Map]", "gm: /gm map scene:2 file:maze.txt"],
    },
  ],
});

const scenario = (models: number): Game => ({
  name: `scenario-${models}`,
  models,
  opening: [
    "gm: /game start rules:pulp",
    "p1: /team import file:heroes.txt",
    "gm: /gm map file:maze.txt",
    spawn(models),
  ],
  cases: [
    {
      name: "setting",
      work: "Set 25 things, 6 goals and the Extras in the maze, and start",
      lines: [
        "gm: /gm object name:Plaza kind:zone at:Z26:AI35",
        "gm: /gm place who:The cast at:A1:BH12",
        "gm: /gm place who:players at:south edge",
        ...Array.from(
          { length: LIMITS.things - 1 },
          (_, at) => `gm: /gm object name:Gate ${at} kind:door at:B${20 + at}`,
        ),
        ...[
          "fell The cast",
          "hold Plaza for 9",
          "get all off the east edge",
          "get 99 to Plaza",
          "get 98 to Gate 1",
        ].map((win) => `gm: /gm goal win:${win}`),
        "gm: /gm goal win:last 9 side:cast",
        "gm: /scene start",
      ],
    },
    {
      name: "using",
      work: "Drop a prize there, and send all the Extras towards a zone",
      before: ["gm: /gm object name:Gate 2 remove:true", "gm: /gm object name:Idol kind:prize at:Hero 1"],
      lines: ["p1: /use thing:Idol character:Hero 1", "gm: /gm skip", "gm: /move character:all to:Plaza"],
    },
    {
      name: "plans",
      work: "All the Extras there play for the goal",
      lines: ["gm: /orders character:all plan:goal"],
    },
  ],
});

const ambush = (models: number): Game => ({
  name: `ambush-${models}`,
  models,
  opening: ["gm: /game start rules:pulp", "p1: /team import file:heroes.txt", "gm: /gm map file:maze.txt"],
  cases: [
    {
      name: "hiding",
      work: "Hide the Extras in the maze, look for them, and reveal them",
      lines: [
        `${spawn(models)} hidden:True at:A1:BH12`,
        "gm: /scene start",
        "gm: /map",
        "gm: /gm reveal who:?",
        "p1: /move character:Hero 1 to:towards A1",
        "gm: /say text:Behind you. to:p1",
        "gm: /gm reveal who:all",
      ],
    },
  ],
});

const armies = (models: number): Game => ({
  name: `armies-${models}`,
  models,
  opening: ["gm: /game start rules:supersystem", "gm: /gm map file:maze.txt"],
  cases: [
    {
      name: "rosters",
      work: "Import, export and copy two SuperSystem teams",
      lines: [
        `p1: /team import file:red-${models / 2}.txt`,
        `p2: /team import file:blue-${models / 2}.txt`,
        "p1: /team export format:csv",
        "p1 in #other: /game start rules:supersystem",
        "p1 in #other: /team copy from:Red",
      ],
    },
    {
      name: "collection",
      work: "Save, read and change a collection of both",
      lines: [
        ["p1: /team save", /is saved/],
        [`p1 in #nogame: /team import file:blue-${models / 2}.txt`, /Blue gains/],
        ["p1 in #nogame: /roll pool:Red 7 strike vs:Blue 9 dodge", /Blue 9's Dodge/],
        ["p1 in #nogame: /character edit name:Red 7 stats:Stk 9", /Red 7/],
        ["p1 in #nogame: /team show", /A saved team/],
      ],
    },
    {
      name: "editing",
      work: "Change one of their models, or a team",
      lines: [
        "p1: /character remove name:Red 29, Red 30",
        "p1: /character create name:Red 29 stats:Stk 5 Dge 4 Str 4 Tou 4 Mnd 2 Res 3 Sen 2 AP 8 Vitality 6",
        "p1: /character sample name:Zoya as:Red 30",
        "p1: /character edit name:Red 29 stats:Stk 9",
        ["p1: /character use name:Red 1", /Red 1/],
        "p1: /team edit leader:Red 1",
        "p3: /team create name:Green",
        "gm: /game settings setting:measuring value:free",
        "p1: /orders initiative:first",
        "p2: /orders initiative:first",
      ],
    },
    { name: "start", work: "`/scene start` with them, in the maze", lines: ["gm: /scene start teams:Red, Blue"] },
    {
      name: "turn",
      work: "A turn in that battle",
      lines: [
        "gm: [More…]",
        "gm: [Move to a cell…]",
        "gm: /move character:Red 1 to:nearest",
        "gm: /done character:Blue 1",
        "gm: /gm skip",
      ],
    },
    {
      name: "reading",
      work: "Its pages and suggestions",
      lines: [
        "p1: /game status",
        "p1: /game recap",
        "p1: /team show",
        "p1: /team list",
        "p1: /character show name:Red 1",
        "p1: /inbox",
        "p1: /attack target:Bl?",
        "p1: /move to:?",
      ],
      skippable: true,
    },
    {
      name: "seats",
      work: "Players and teams come and go",
      lines: [
        "p1: /scene leave who:Red 30",
        "p1: /scene join who:Red 30",
        "gm: /game pause",
        "gm: /game resume",
        "gm: /game gm user:p3 co:true",
        "p3: /game leave",
        "admin: /game claim team:Green",
      ],
      skippable: true,
    },
    {
      name: "away",
      work: "One of the players goes away",
      lines: ["p1: /away", "p1: /away until:back"],
      skippable: true,
    },
    {
      name: "plans",
      work: "One side plays by plans: for the goal, to a far cell, and as the bot",
      lines: [
        ...["goal", "go A1 then guard Blue 1", "auto"].flatMap((plan) => [`p2: /orders plan:${plan}`, "gm: /gm skip"]),
        "p2: /orders plan:none",
      ],
      skippable: true,
    },
    {
      name: "bot",
      work: "The sparring bot takes over a side, and plays",
      lines: ["gm: /team edit team:Blue bot:true", "gm: /gm skip", "gm: /gm skip"],
    },
    {
      name: "end",
      work: "Concede, start again, and end it all",
      lines: ["p1: /scene concede", "gm: /scene start teams:Red, Blue", "gm: /scene end", "gm: /game end"],
    },
  ],
});

const archive: Game = {
  name: "archive",
  models: 1,
  opening: [
    "gm: /game start rules:supersystem map:none",
    "p1: /character sample name:Wildman",
    ...["p1", "p2"].flatMap((seat) => [
      `${seat}: /roll pool:6D[1] vs 5D label:over the wall`,
      ...Array.from({ length: 4 }, () => `${seat}: /roll pool:6D[1] vs 5D`),
    ]),
  ],
  prepare: (folder) => grow(folder, addEntries),
  cases: [
    {
      name: "reading",
      work: "The pages of a game with 100,000 entries",
      lines: ["gm: /game recap", "p1: /team history", "p1: /game dice"],
      skippable: true,
    },
    { name: "log", work: "`/game log` of it", lines: ["gm: /game log"], skippable: true },
    { name: "export", work: "`/game export` of it", lines: ["gm: /game export"] },
    {
      name: "import",
      work: "`/game import` of those 8 MiB",
      lines: ["p3 in #other: /game import file:export.json"],
      skippable: true,
    },
    {
      name: "erase",
      work: "`/privacy`, and erasing a user with 10,000 labels",
      lines: ["p1: /privacy", "p1: [Erase me…]", ["p1: [Erase me for good]", /been erased/]],
      skippable: true,
    },
    {
      name: "erase-in-backup",
      work: "The same during a backup",
      before: ["p2: /privacy"],
      lines: ["p2: [Erase me…]", ["p2: [Erase me for good]", /been erased/]],
      during: backup,
      skippable: true,
    },
    {
      name: "delete",
      work: "`/game delete` of it",
      lines: ["gm: /game delete", ["gm: [Delete it]", /delete|erased/i]],
    },
  ],
};

const odds: Game = {
  name: "odds",
  models: 26,
  opening: [
    "gm: /game start rules:supersystem map:street",
    "p1: /team import file:even-red-12.txt",
    "p2: /team import file:blue-12.txt",
    "p3: /team import file:giants.txt",
  ],
  cases: [
    {
      name: "exact",
      work: "The largest rolls, and their odds",
      lines: [
        "p1: /roll pool:100D[100] vs 100D[100]",
        "p1: /odds roll pool:100D[100] vs 100D[100]",
        "p1: /odds roll pool:100d100",
        "p1: /odds attack attacker:Giant 1 target:Giant 2 range:contact",
      ],
      skippable: true,
    },
    {
      name: "battle",
      work: "`/odds battle`, 12 against 12",
      lines: ["p1: /odds battle team:Red vs:Blue"],
    },
    {
      name: "adventure",
      work: "`/odds adventure`, and the same adventure with no GM",
      lines: [
        "p1: /odds adventure name:Lights Out",
        "p1 in #story: /spar adventure:Lights Out",
        "p1 in #story: [Begin]",
      ],
    },
  ],
};

const club: Game = {
  name: "club",
  models: 100,
  opening: [
    "p1: /team import file:even-red-50.txt",
    "p2: /team import file:blue-50.txt",
    "gm in #ring: /game start rules:supersystem map:none",
    "p1 in #ring: /character sample name:Wildman",
    "p3 in #ring: /character sample name:Warbot",
    "p1 in #ring: /scene start",
    "p3 in #ring: /scene concede",
  ],
  prepare: (folder) => grow(folder, addBattles),
  cases: [
    {
      name: "standings",
      work: "`/team standings` of 10,000 battles among 500 people",
      lines: ["p1: /team standings"],
      skippable: true,
    },
    {
      name: "challenge",
      work: "A challenge of 50 against 50, and its opening",
      lines: ["p1: /team challenge user:@p2 team:Red map:60x60", "p2: [Pick a team…]", "p2: [Accept]", "p1: [Fight]"],
    },
    {
      name: "league",
      work: "A league of three teams of 50, from its start to its end",
      lines: [
        "p1 in #cup: /league start name:Cup map:60x60",
        ["p1 in #cup: [Join]", /You are in|Which team/],
        ["p1 in #cup: [Your team… > Red]", /You are in|Which team/],
        ["p2 in #cup: [Join]", /You are in|Which team/],
        ["p3 in #cup: [Join]", /You are in|Which team/],
        "p1 in #cup: [Begin]",
        "p1 in #cup: /league show",
        "p3 in #cup: /league leave",
        "p3 in #cup: [Leave the league]",
        "p1 in #cup: /league end",
        "p1 in #cup: [End the league]",
      ],
    },
  ],
};

const other: Game = {
  name: "other",
  models: 16,
  opening: ["gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack"],
  cases: [
    {
      name: "brackets",
      work: "Refuse the largest files of nested brackets",
      lines: [
        ["gm in #other: /game import file:nested-game.json", /cannot be used|deep/],
        ["p1: /team import file:nested-roster.json", /deep|roster/i],
      ],
      skippable: true,
    },
    {
      name: "pictures",
      work: "A picture of 25 million pixels, on a note and under the grid",
      lines: ["p1: /notes add title:Photo picture:photo.jpg", "p1: /notes show", "gm: /gm map picture:photo.jpg"],
      skippable: true,
    },
    {
      name: "talk",
      work: "The longest speech, help, an adventure and a sparring match",
      lines: [
        `p1: /say text:${SPEECH}`,
        "p1: /help",
        "p1: /help topic:delete my data",
        "p1 in #lesson: /spar lesson:pulp 5",
        "gm: /gm adventure",
        "gm: [Open The Jade Heron]",
        "p1: /act doing:search the tomb skill:intuition",
        "gm in #ring: /spar as:Wildman, Zoya, Doc Shock, Warbot against:Wildman, Zoya, Doc Shock, Warbot",
        "gm in #bank: /spar scenario:heist as:Wildman, Zoya, Doc Shock, Warbot against:Wildman, Zoya, Doc Shock, Warbot",
      ],
    },
  ],
};

/** A game with up to this many models has the stricter target. */
export const USUAL_MODELS = 60;

export const GAMES: readonly Game[] = [
  ...[maze, horde, scenario, ambush, adventure, armies].flatMap((game) => [game(USUAL_MODELS), game(LIMITS.models)]),
  archive,
  odds,
  club,
  other,
];
