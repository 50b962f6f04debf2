import { AWAY_DAYS, SILENCE_DAYS } from "../../records/challenge.ts";
import { CONDITIONS } from "../../rules/play/conditions.ts";
import { CONDITION_NAMES } from "../../rules/state/conditions.ts";
import { exampleOf, saidText, WORD_KEYS, WORDS } from "../../rules/supersystem/powers/vocabulary.ts";
import { fold } from "../../rules/text/names.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { type Listing, passagesOf } from "../message/paging.ts";

interface Topic {
  name: string;
  title: string;
  lines: string[];
}

export const HELP_TOPICS: readonly Topic[] = [
  {
    name: "start",
    title: "Cliffhanger",
    lines: [
      "I am the referee for **SuperSystem** and **Pulp Action**, two miniatures games that you can play here at your own pace.",
      "",
      "**To try it now:** `/spar` is a battle against me, and `/spar adventure:` is a whole story with no GM. Both are all by buttons.",
      "**To play with friends:** one of you uses `/game start`, everyone takes a `/character sample`, and `/scene start` begins.",
      "**Just dice:** `/roll 5D[2]` works anywhere.",
      "",
      "-# Unofficial. SuperSystem is by Scott Pyle (Four-Color Studios), and Pulp Action by Dadi&Piombo.",
    ],
  },
  {
    name: "player",
    title: "First steps for a player",
    lines: [
      "1. `/character sample` takes a ready-made character, and `/character create` makes your own.",
      "2. Between scenes, `/act` says what you try and `/say` speaks in character.",
      "3. In a scene you are pinged when you are up. The card's buttons cover an ordinary turn, and **Plan…** plays many; `/move`, `/attack` and `/done` do the rest.",
      "4. Lost the thread? `/game recap` says what you missed, `/turn` brings the buttons back, and `/inbox` lists every game that waits for you.",
      "A refusal is private and costs nothing. `/game undo` takes back a slip.",
    ],
  },
  {
    name: "gm",
    title: "First steps for a GM",
    lines: [
      "1. `/game start` makes you the GM. Players then take characters.",
      "2. When a player uses `/act`, press a difficulty and the dice roll. `/gm difficulty` sets one in advance.",
      "3. `/gm check` calls for a roll and `/gm save` for saving throws, from one character, a team or `all`.",
      "4. `/gm spawn` makes your cast and `/scene start` plays in turns. `/gm adventure` is your private panel, with a ready-made story.",
      "5. `/gm object` sets out doors, prizes, zones and props, which players `/use`, and `/gm goal` says how a scene is won.",
      "6. Keep secrets with `/gm spawn hidden:True`, `/gm reveal` and `/say to:`, which whispers to one player.",
      "`/gm rulings` lists what waits for you, and `/gm skip` stops waiting for a player. You can act for any model by naming it.",
    ],
  },
  {
    name: "rolls",
    title: "What /roll reads",
    lines: [
      "`5D[2]` five dice with two re-rolls",
      "`6D[1]+2D` dice added or taken away",
      "`5D tn 3` against a target number",
      "`6D[1] vs 5D[2]` opposed",
      "`strike`, `dge+2`, `intuition` from your sheet",
      "`5D # leap the gap` with a label",
      "`4` in Pulp Action, or with `rank`, a level",
      "`d20`, `2d10+3` any other dice, added up",
      "A `/roll` never spends points or Luck. `/odds roll` gives the exact chances.",
    ],
  },
  {
    name: "goals",
    title: "SuperSystem: goals",
    lines: [
      "Each 4 or 5 scores a goal, and each 6 two. The number in brackets is the pool's Super: that many failed dice are rolled again, once each.",
      "A target number is met by that many goals. In an opposed roll a tie goes to the higher Super, and then to the defender.",
      "-# Our rulings: re-rolls are automatic, and no modifier takes a pool below one die.",
    ],
  },
  {
    name: "rounds",
    title: "SuperSystem: a round",
    lines: [
      "Leaders roll Sense, and the winner says which side starts. Sides then take turns with one model each, until all have acted.",
      "A model moves an inch for each AP, and may spend 3 AP on one attack at any point in its turn.",
      "-# Our rulings: any other action costs 3 AP, and the last side standing wins.",
    ],
  },
  {
    name: "attacks",
    title: "SuperSystem: attacks",
    lines: [
      "Strike rolls against Dodge. A hit rolls damage against Toughness, with a die more for every two goals it won by, and the target loses the difference.",
      "- Over 15″: Dodge +2D. Over 30″: a miss. Nobody measures first.",
      "- Shooting while touching a foe: Dodge +1D.",
      "- Ganging up: Strike +1D for every two allies on the target, up to +3D.",
      "- Leaving a foe gives it a free attack.",
      "- Joining an ally who faces several foes draws one of them off.",
      "- Mental: Mind against Mind, then damage against Resolve.",
      "- Grab: a hit rolls Strength against Strength to hold.",
      "-# How allies are counted, aid is split and holds work are our rulings.",
    ],
  },
  {
    name: "powers",
    title: "Powers of your own",
    lines: [
      "In SuperSystem, put a line such as `Fireball 6D (ranged, blast 2, uses 3)` in your stats, and use it from the card or with `/attack with:Fireball`.",
      ...WORD_KEYS.map(exampleOf).map((said) => `- \`${saidText(said)}\` ${WORDS[said.word].says(said)}`),
      "An attack rolls to hit as usual, and then its pool against what resists it. `/move with:` teleports. Uses come back with the next scene or a rest.",
      "-# All of this is ours, and is in neither book.",
    ],
  },
  {
    name: "conditions",
    title: "Conditions",
    lines: [
      ...CONDITION_NAMES.map((name) => `${CONDITIONS[name].mark} Whoever is **${name}** ${CONDITIONS[name].rule}.`),
      "To break free in SuperSystem, press **Escape** or use `/attack with:escape`; in Pulp Action, succeed at an `/act` with Strength or Agility.",
      "Each ends with the scene or a rest. `/gm set conditions:` adds one, or any note; `no stunned` takes one away, and `none` all.",
      "-# All of this is ours, and is in neither book.",
    ],
  },
  {
    name: "teams",
    title: "Pulp Action: building a team",
    lines: [
      "You have 100 points. A Hero costs 30 and a Sidekick 10. A skill's first level costs 1, and each one after costs a Hero 5 or a Sidekick 2.",
      "The skills are Strength, Agility, Intuition, Persuasion, Weapons, Luck and any that you invent. Each goes up to 10, as do Strength and Agility together.",
      "Type them as `agility 3, intuition 4, luck 2, carries whip`.",
      "-# Our ruling: Vitality is 3 for a Hero, 2 for a Sidekick and 1 for an Extra.",
    ],
  },
  {
    name: "actions",
    title: "Pulp Action: actions and Luck",
    lines: [
      "Roll a die for each level of the skill. Any 6 succeeds, and for a Hero any 5. The GM's difficulty is a step easier for a Hero and a step harder for an Extra.",
      "- Simple: twice the dice",
      "- Normal: the level",
      "- Difficult: half",
      "- Extreme, or with no skill: one die",
      "- Absurd and Impossible: no try",
      "Luck can boost any level, at a risk: a boosted roll that fails costs 1 Luck, until you rest.",
      "-# The dice for Simple and Extreme, and rounding half up, are our rulings.",
    ],
  },
  {
    name: "saves",
    title: "Pulp Action: saving throws",
    lines: [
      "A hit, or any danger that the GM names, calls for a free roll of your Luck together with Agility or Strength. Fail it and the GM says how badly you are hurt, perhaps after a Luck roll.",
      "-# Our rulings: the better skill is used, a weapon's damage applies at once, and a lucky roll takes 1 off.",
    ],
  },
  {
    name: "turns",
    title: "Pulp Action: turns and reactions",
    lines: [
      "Each lone model or squad rolls a die for its action points, and a squad adds its Sidekicks. The GM's models have 3. Most points acts first, and may `/pass` after any action.",
      "A point buys a shot, a move of 7 cm plus Agility (twice a turn at most), or any `/act`.",
      "When another's model acts on yours you may react with one action: for a point, or free if you have none. Against the GM's models you go first.",
      "-# Our rulings: points are rolled every turn, and a reaction provokes no other.",
    ],
  },
  {
    name: "gear",
    title: "Pulp Action: gear, blasts and chases",
    lines: [
      "`carries whip, 3 flares` lists weapons and anything else. Only what is on the weapons table is a weapon; `revolver (pistol)` makes a thing count as one.",
      "`/gm weapon` takes `blast` and `uses`. `/attack` aims a blast at a cell, or with no map at a list of names. One roll lands it, and everyone caught may react and must save.",
      "Uses come back with the next scene or a rest. A plan never blasts its own side, unless it ends in `anyway`.",
      "`/gm set` gives anyone a `speed`, and one of the cast more `vitality` than its rank has.",
      "-# All of this is ours.",
    ],
  },
  {
    name: "exploring",
    title: "Scenes without turns",
    lines: [
      "After the GM's `/scene start turns:False`, anyone may `/move`, `/use` and `/act` at any time, for no points. The card's buttons act for your own character, who walks there.",
      "You have one try at each thing or person. After that a friend can try, or you can risk your Luck, or ask the GM with `/act`.",
      "An attack starts the fight, with everyone where they stand. When it is over, play is free again.",
      "-# All of this is ours, and is in neither book.",
    ],
  },
  {
    name: "notes",
    title: "Notes and pictures",
    lines: [
      "Clues that are found are kept. `/notes show` lists all that you may read, with buttons to edit, share and remove.",
      "`/notes add` keeps anything else, with a picture if you like. It is for everyone, unless `to` names one person, or yourself.",
      "The GM's `/gm map` takes a picture too, to lie under the grid.",
    ],
  },
  {
    name: "items",
    title: "Things you keep",
    lines: [
      "`carries 3 flares, map of 1912` in a character's stats lists its items, and `also carries rope` adds one.",
      "`/use thing:flare` spends one, and `how:give to:` hands it over. In turns that costs a point. A key opens the door that asks for it.",
      "A prize that you carry out of a scene stays on your sheet. The GM gives and takes with `/gm award item:`.",
      "-# All of this is ours.",
    ],
  },
  {
    name: "people",
    title: "Bystanders, allies and vehicles",
    lines: [
      "`/gm spawn side:none` makes bystanders. They have no turn, no plan attacks them, and they keep no fight going. The GM moves one at any time, by name.",
      "`/gm set side:players` wins one model over, and the bot plays it. `side:default` sends it back.",
      "A model with a `speed` takes six riders. `/use` it to board or get off. A rider's `/move` drives it, and riders shoot and are shot at as usual.",
      "A vehicle has two moves a turn in Pulp Action, and one a round in SuperSystem. One more takes a Driving roll.",
      "-# All of this is ours.",
    ],
  },
  {
    name: "contests",
    title: "Contests",
    lines: [
      "`/act` with a `target` can be a contest against one of their pools or skills. Ask for one with `vs`, or the GM presses **Contest**.",
      "In SuperSystem it is an opposed roll, and any pool with a name will do, such as `Entangle 5D`. In Pulp Action each rolls as for a Normal action, and you need more successes.",
      "-# Our ruling. The GM says what comes of it.",
    ],
  },
  {
    name: "map",
    title: "The battlefield",
    lines: [
      "Cells are named as in a spreadsheet. One is 1″ in SuperSystem and 2 cm in Pulp Action. Neighbouring cells touch, diagonals too, unless two walls meet between them.",
      "`/move` takes a cell (`M12`), a character to close with, a way (`4 north`), `towards` someone or `away`; in Pulp Action, `cover` too. Walls and foes are walked round, and walls block sight.",
      "With no map, you say how far a move or a shot is and whom you reach. A range is remembered until a move makes it unknown.",
      "-# The books use a table and a ruler. The grid is ours.",
    ],
  },
  {
    name: "plans",
    title: "Plans",
    lines: [
      "A plan plays a model's turns for you, round after round, and stays secret until it is played. Press **Plan…** on any card, or use `/orders plan`.",
      "- `goal` plays to win the scene, with its team-mates",
      "- `attack Zoya then Warbot`, perhaps `with grab` or a weapon",
      "- `attack nearest`, or `attack weakest` of those in reach",
      "- `go M12`, `take Idol`, `carry Idol to Van`, `open Gate`, `search Urn`",
      "- `hold` stays put and attacks what it can, and `hold Plaza` does so in a zone",
      "- `guard Sparks` keeps by a friend or a thing, and `keep away` shoots from afar",
      "- `auto` hands it to the bot, and `none` waits for you again",
      "Join up to eight steps with `then`, as in `take Idol then go M12 then hold`.",
      "You are woken when its steps are done or stuck, one of yours falls, a step would give a free attack, two rounds change nothing, or five have passed. `wake:hurt` adds half Vitality, and `wake:never` fights on.",
      "-# Plans are ours. They obey every rule that you do.",
    ],
  },
  {
    name: "orders",
    title: "Standing orders",
    lines: [
      "`/orders` answers in advance, so that nobody waits for you.",
      "- **react**: `ask` when targeted, `never`, `fire` back, or `watch` to be asked at every action of the GM's",
      "- **saves**: `roll` at once, or `ask` for a button",
      "- **luck**: `ask`, `always` or `never`",
      "- **initiative**: `ask`, go `first`, or go `last`",
    ],
  },
  {
    name: "scenarios",
    title: "SuperSystem: ready-made scenarios",
    lines: [
      "Battles for a goal, with their own maps, for any two teams and no GM. Give `scenario` to `/spar`, `/scene start` or `/team challenge`.",
      "`heist` get the Ruby Egg out of the vault and into your van",
      "`hold` have the most models on the transmitter as a round ends, three times",
      "`rescue` break your friend out, and carry them to your boat",
      "`showdown` fell their leader, who is the first model unless `/team edit leader:` names another",
      "**Head for…** goes towards your goal. Beside a locked door, **Unlock** rolls Mind, and **More…** can break it. Whoever falls drops what they carry.",
      "The last side standing also wins. After round 8, points decide, and then the share of Vitality left.",
      "-# These scenarios and their rules are ours.",
    ],
  },
  {
    name: "club",
    title: "Challenges, leagues and table nights",
    lines: [
      "`/team challenge` offers someone a SuperSystem battle. When each of you has seen the other's team and agreed, it begins in a thread, with rested copies of both teams.",
      `It has no GM: sheets are locked, undoing dice needs your opponent's consent, and a turn that waits ${SILENCE_DAYS} days concedes.`,
      `\`/game pause\` needs consent too. \`/away\` stops your clock, for up to ${AWAY_DAYS} days in a battle.`,
      "`/team standings` ranks this server's players and teams by their finished battles against each other.",
      "`/league start` runs a season in which everyone plays everyone, and `/league show` has its table.",
      "With real figures, `/game start map:tabletop` has the bot only roll and count.",
    ],
  },
  {
    name: "waiting",
    title: "Playing over weeks",
    lines: [
      "Whoever is awaited is pinged once, then reminded each day, three times at most. The GM can change that, or set a deadline, in `/game settings`.",
      "`/away` gives your standing answers and ends your turns until you are back. `/game pause` makes the whole game wait instead.",
      "`/team edit owner` hands a team to someone else, and `/game gm` hands over the game.",
      "`/game undo` takes back your own last step if it rolled no dice. Anything more needs consent.",
    ],
  },
];

export function helpListing({ title, lines }: Topic): Listing {
  return { title, passages: passagesOf(lines) };
}

/** A topic by its name or its title; or else the one that has most to say about the word. */
export function helpTopic(typed: string): Topic {
  const word = fold(typed);
  const score = ({ name, title, lines }: Topic): number =>
    name === word
      ? 1000
      : Number(fold(`${name} ${title}`).includes(word)) * 100 + fold(lines.join(" ")).split(word).length - 1;
  const [best] = HELP_TOPICS.filter((topic) => score(topic) > 0).sort((a, b) => score(b) - score(a));
  return best ?? refuse(`The help says nothing of ${quoted(typed)}. /help alone has a menu of its topics.`);
}
