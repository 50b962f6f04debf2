import { once } from "node:events";
import { Events } from "discord.js";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../commands/index.ts";
import { HelpIndex } from "../../src/interaction/help.ts";
import { RULE_SETS } from "../../src/rules/referee/registry.ts";
import { settingsIn } from "../../src/rules/state/settings.ts";
import { type Club, openClub, wordsOn } from "./club.ts";

const index = new HelpIndex(COMMANDS);
const sent = (club: Club) => wordsOn(club.message) + club.message.embeds.map(({ description }) => description).join();

test.each([
  ["Roll dice", ["Roll 5D[2]"], "5D[2]"],
  ["Roll dice", ["Make my sheet…"], "(form: A new character)"],
  ["Fight the bot", ["Fight a battle"], "Sparring"],
  ["Fight the bot", ["Learn Pulp Action"], "Lesson 1: Difficulty"],
  ["Play an adventure", ["The Ninth Scribe"], "Pick a hero"],
  ["Play a friend", ["Challenge a friend… > @p2", "Your team… > Team Zoya"], "@p1 challenges @p2"],
  ["Run a game", ["Start SuperSystem"], "The GM is @p1"],
])("%s ends in a button that does it: %s", async (task, buttons, result) => {
  const club = await openClub();
  expect(await club.play("p1: /help")).toContain(
    "[Roll dice] [Fight the bot] [Play an adventure] [Play a friend] [Run a game]",
  );

  expect(await club.play(`p1: [${task}]`, ...buttons.map((label) => `p1: [${label}]`))).toContain(result);
});

test("in a game it starts with what each person can do now, and tells no secret", async () => {
  const club = await openClub();
  const now = async (who: string) => (await club.play(`${who}: /help`)).split("What would you like")[0];
  await club.play("gm: /game start rules:pulp", "p1: /character sample Bruno", "gm: /gm spawn name:Lurker hidden:True");

  expect(await now("gm")).toContain("You are its GM");
  expect(await now("p1")).toContain("Between scenes");
  expect(await now("p2")).toContain("To join in, take a character");
  await club.play("gm: /gm save who:Bruno,Lurker ask:True", "gm: /gm save who:Bruno ask:True");
  expect(await now("p1")).toMatch(/waiting for you: a saving throw for Bruno\.(?!.*Lurker)/s);
  expect(await club.play("p1: [Show the card]")).toContain("Bruno");
  await club.play("gm: /game pause");
  expect(await now("p1")).toContain("It is paused");
});

describe("a topic is found", () => {
  test.each([
    ["rosters", "rosters"],
    ["luck", "luck"],
    ["Cover", "cover"],
    ["delete my data", "privacy"],
    ["how do I take back a mistake?", "undo"],
    ["saving throw", "saves"],
    ["regeneration", "super-powers"],
    ["teleport", "powers"],
    ["stunned", "conditions"],
    ["ganging up", "attacks"],
    ["initative", "rounds"],
    ["tournament", "club"],
    ["make a character", "sheets"],
    ["going on holiday", "waiting"],
    ["tutorial", "bot"],
    ["reactions", "reactions"],
    ["grab", "attacks"],
    ["battlefield", "map"],
    ["add a monster", "gm"],
    ["what happens when I die", "wounds"],
    ["healing", "wounds"],
    ["run away from a fight", "wounds"],
    ["stop pinging me", "waiting"],
    ["spend points", "teams"],
    ["dice seal", "fair"],
    ["kick a player", "waiting"],
    ["whisper to one player", "gm"],
    ["make a player roll to avoid a trap", "saves"],
    ["my friend is not taking his turn", "waiting"],
    ["what is Dge", "sheets"],
    ["whose turn is it", "card"],
    ["how do I win", "card"],
    ["download my team", "rosters"],
    ["make someone else the gm", "gm"],
    ["what does rated mean", "rating"],
    ["give my hero powers", "powers"],
    ["gm spawn", "/gm spawn"],
    ["deadline", "setting deadline"],
  ])("by the words %s", (typed, name) => {
    expect(index.find(typed)[0]?.name).toBe(name);
  });

  test("for every command and every setting, by its name", () => {
    const commands = COMMANDS.flatMap(({ name, actions }) =>
      Object.keys(actions).map((each) => `/${name} ${each}`.trim()),
    );
    const settings = Object.values(RULE_SETS).flatMap((rules) => settingsIn(rules.settings).map(({ name }) => name));

    for (const name of commands) expect(index.find(name)[0]?.name).toBe(name);
    for (const name of settings)
      expect(
        index
          .find(name)
          .slice(0, 2)
          .map((each) => each.name),
      ).toContain(`setting ${name}`);
  });
});

test("every topic is in a menu, and each command that it names exists and can be tapped", async () => {
  const club = await openClub();
  const front = await club.play("p1: /help");

  for (const { name, title } of index.topics) {
    expect(front).toContain(title);
    expect(await club.play(`p1: /help topic:${name}`)).toContain(`### ${title}`);
    expect(sent(club), name).not.toMatch(/(?<!<)\/[a-z]{2,}(?<!What \/roll)\b/);
  }
});

describe("a command that a message names", () => {
  const mention = ({ standIn }: Club, name: string) =>
    `</${name}:${standIn.commands.offered(standIn.channels.open("table")).find((each) => each.name === name)?.command.id}>`;

  test("can be tapped in a refusal, on a card and after a restart", async () => {
    const club = await openClub();
    await club.restart();

    await club.play("p1: /turn");
    expect(sent(club)).toContain(`${mention(club, "game start")} begins one, and ${mention(club, "spar")} is a battle`);
    await club.play("p1: /spar");
    expect(sent(club)).toContain(mention(club, "game dice"));
  });

  test("has an option with no value set apart from the sentence", async () => {
    const club = await openClub();
    await club.play("p1: /spar lesson:1", "p2: /done");

    expect(sent(club)).toContain(`${mention(club, "spar")} \`lesson:\` begins your own`);
  });

  test("stays text if a person wrote it", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp");

    for (const line of [
      "/roll pool:d6 label:`/game end` or /game end",
      "/character show name:try /game end",
      "/say text:Type /game end",
    ]) {
      await club.play(`gm: ${line}`);
      expect(sent(club), line).not.toContain("</game end");
      expect(sent(club), line).toContain("/game end");
    }
  });
});

test("a server that adds the bot is greeted once, where the bot may post, and the button answers in private", async () => {
  const club = await openClub();
  const add = async () => {
    const heard = once(club.service.bot.client, Events.GuildCreate);
    club.standIn.channels.addBot();
    await heard;
    return club.wait(0);
  };
  await club.service.stop();
  club.standIn.channels.removeBot();
  await club.restart();
  club.standIn.channels.open("side-table");
  club.standIn.channels.deny("table", "SendMessages");

  expect(await add()).toMatch(/in #side-table.*\/help gets you playing/s);
  expect(await club.play("p1 in #side-table: [Get started]")).toMatch(/only p1.*What would you like to do/s);
  club.standIn.channels.removeBot();
  expect((await add()) + (await club.restart())).toBe("");
});
