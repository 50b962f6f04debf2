import { EventEmitter, once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { PermissionFlagsBits } from "discord.js";
import { describe, expect, onTestFinished, test } from "vitest";
import type { Config } from "../../src/cli/config.ts";
import { type LiveOptions, readRequest } from "../../src/cli/live-check/request.ts";
import { liveCheck } from "../../src/cli/live-check/run.ts";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import type { Fault } from "../../src/practice/discord/faults.ts";
import { listen, stop } from "../../src/practice/discord/http.ts";
import { people } from "../../src/practice/discord/people.ts";
import type { StandIn, StandInOptions } from "../../src/practice/discord/stand-in.ts";
import { machine } from "./machine.ts";

/** Changes the text of the nth request that matches, or of its answer. `skip` agrees to it, and does nothing. */
interface Twist {
  match: RegExp;
  nth?: number;
  request?: [RegExp, string];
  answer?: [RegExp, string];
  skip?: boolean;
}

/** A Discord that differs from the stand-in, which it stands in front of. */
async function twisted({ apiUrl }: StandIn, twist: Twist): Promise<string> {
  let seen = 0;
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const line = `${method} ${url.replace(/^\/api\/v\d+|\?.*/g, "").replace("%40", "@")}`;
    const now = twist.match.test(line) && ++seen === (twist.nth ?? seen) ? twist : null;
    const sent = (await buffer(incoming)).toString("latin1");
    if (now?.skip) return void response.writeHead(204).end();
    const answer = await fetch(new URL(url, apiUrl), {
      method,
      headers: { authorization: headers.authorization ?? "", "content-type": headers["content-type"] ?? "" },
      body: sent ? Buffer.from(now?.request ? sent.replace(...now.request) : sent, "latin1") : null,
    });
    const text = await answer.text();
    response.writeHead(answer.status, text ? { "content-type": "application/json" } : {});
    response.end(now?.answer ? text.replace(...now.answer) : text);
  });
  onTestFinished(() => stop(server));
  return `http://127.0.0.1:${await listen(server, 0)}/api`;
}

/** Changes the text of every interaction on its way to the check. */
function twistEvents({ gateway }: StandIn, pattern: RegExp, replacement: string): void {
  const dispatch = gateway.dispatch.bind(gateway);
  gateway.dispatch = (event, data, inDm) =>
    dispatch(event, JSON.parse(JSON.stringify(data).replace(pattern, replacement)), inDm);
}

async function server(options?: StandInOptions) {
  const { standIn, folder, run: launch } = await machine(options);
  const table = standIn.channels.open("table");
  const run = (...args: string[]) => launch({ args });
  const program = () => run("doctor", "--live", table.id);
  /** The same in this process, which is much quicker. */
  const check = (options: Partial<LiveOptions> = {}, settings: Partial<Config> = {}) => {
    const { token, apiUrl } = standIn;
    const unused = { guildId: null, eraseAfterDays: null, port: 0, logLevel: null };
    const config = { token, apiUrl, databasePath: join(folder, "none.db"), ...unused, ...settings };
    const [lines, stopper] = [new EventEmitter(), new AbortController()];
    onTestFinished(() => stopper.abort());
    let out = "";
    const print = (line: string) => {
      out += `${line}\n`;
      lines.emit("line");
    };
    const checked = liveCheck(config, { live: table.id, ...options }, { print, stop: stopper.signal });
    const ended = checked.then((code) => ({ code, out }));
    const printed = async (pattern: RegExp) => {
      while (!pattern.test(out))
        if (await Promise.race([ended, once(lines, "line").then(() => null)])) throw new Error(`It ended: ${out}`);
      return true;
    };
    return { ended, printed };
  };
  const press = (label: string, seat = "admin") => {
    const visitor = standIn.as(seat);
    for (const message of visitor.messages())
      for (const control of controlsOf(message))
        if (labelOf(control) === label) return visitor.press(message, control.custom_id ?? "");
    throw new Error(`There is no [${label}]`);
  };
  const fillIn = async (sight = "A map, and dice with pips", seat = "admin") => {
    const answer = await press("Open the form", seat);
    if (answer.kind === "form") await standIn.as(seat).submit(answer.form, { sight: [sight], box: true });
  };
  /** Does whatever the check asks for, until it ends. */
  const obey = async <End>(
    running: { ended: Promise<End>; printed(words: RegExp): Promise<unknown> },
    { phone = "It showed the words", sight, seat }: Says = {},
  ) => {
    const asks = (words: RegExp) => running.printed(words).catch(() => null);
    if (await asks(/>>> In #/)) await press(phone, seat);
    if (await asks(/>>> Press Open/)) await fillIn(sight, seat);
    if (await asks(/>>> Press Close/)) await press("Close this panel", seat);
    return running.ended;
  };
  const posted = () => standIn.chat.all().filter(({ channel }) => channel === table);
  const threads = () => standIn.channels.all().filter(({ parent }) => parent === table);
  return { standIn, folder, table, run, program, check, press, fillIn, obey, posted, threads };
}

interface Says {
  phone?: string;
  sight?: string;
  seat?: string;
}

const named = (out: string, verdict: string) =>
  [...out.matchAll(new RegExp(`^${verdict} +([^:]+):`, "gm"))].map(([, name]) => name);

const OF_THE_HOST = ["Press", "Notification", "Update", "Form", "Looks", "Panel", "Closing"];

test("on a Discord that is as the stand-in says, every assumption holds, and only an archived thread is left", async () => {
  const { standIn, folder, program, obey, posted, threads } = await server();
  const pings: string[] = [];
  standIn.chat.on("change", (change, { content, pings: seats }) => {
    if (change === "posted" && seats.length > 0) pings.push(`${seats}: ${content}`);
  });

  const { code, out, err } = await obey(program());

  expect(out.replace(/\d{17,}/g, "ID").replace(/\d+ (ms|characters)/g, "N $1")).toMatchInlineSnapshot(`
    "Checking #table in Practice table. It pings @admin, who is then asked three things, with up to 120 s for each. Ctrl-C stops it.

    held      Settings: nothing in the Developer Portal stands in the bot's way (the application is Cliffhanger).
    held      Permissions: the bot has here all that its invite asks for (it lacks none).
    held      Emoji: the application can keep the dice's faces as its own emoji (it has all 12, which stay for the bot to use).
    held      Ping: a plain message keeps its words, and mentions the one user that it lists (it mentions @admin).
    held      Card: an edit turns that message into a Components V2 card, which keeps its number (its flags are 32768).
    held      Map: the same edit uploads a map, and says which attachment it is (attachment ID).
    held      Dice: the application's emoji stay emoji in a card's text (it has <:hit_6:ID>).
    held      Mention: the ping's mention survives its becoming a card (it mentions @admin).
    held      Kept map: an edit that lists the attachment's id and names attachment://map.png keeps the picture (still attachment ID).
    held      Alt text: a kept picture keeps its alt text (all N characters of it).
    held      Kept mention: a card's mention survives an edit that lists the user again (it mentions @admin).
    held      Nonce: posting again with the same nonce gives back the first message (message ID again).
    held      Thread: a thread that is opened on a message takes that message's id (thread ID).
    held      One thread: a second thread on that message is refused as one too many (error 160004).
    held      Member: the bot can add a player to its thread (ID is a member).
    held      In a thread: the bot can post there (it took the message).

    >>> In #table, press the button that says what your phone showed. Waiting up to 120 s.

    held      Press: a press arrives with its card's number, and with the channel's newest message (the newest is ID).
    held      Notification: a phone shows the ping's words, though the message has become a card (you saw them).
    held      Update: the answer to a press can rewrite its card, and keep the picture (it took N ms, of the 3000 allowed).

    >>> Press Open the form, and submit it. Waiting up to 120 s.

    held      Form: a press opens a form, whose menu, text and checkbox all come back (you wrote "Zoya", and ticked the box).
    held      Looks: Discord's app shows the card's map and dice (you saw both).
    held      Panel: a form can be answered with a panel that only its sender sees (it is private).

    >>> Press Close this panel. Waiting up to 120 s.

    held      Closing: after a deferred update, the token of a press on a private panel deletes that panel (it is gone).
    left      Could not remove the thread https://discord.com/channels/ID/ID (error 50013, Missing Permissions). That takes Manage Threads, which the bot does not need. It is archived, and you can delete it by hand.

    23 held, 0 broken, 0 not tried. All else that it posted is removed.
    "
  `);
  expect({ code, err }).toEqual({ code: 0, err: "" });
  expect(pings).toEqual([`admin: <@${people.admin.id}> Cliffhanger check: Zoya was hit for 9. Your turn.`]);
  expect(posted()).toEqual([]);
  expect(threads()).toMatchObject([{ archived: true, members: [people.admin] }]);
  expect(standIn.refused).toEqual([]);
  expect(standIn.requests.filter(({ request }) => request.includes("/commands"))).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test("with Manage Threads it leaves nothing, and it needs no more than the invite asks for", async () => {
  const { standIn, table, check, obey, posted, threads } = await server();
  table.granted = PermissionFlagsBits.ManageThreads;
  standIn.channels.deny("table", "ReadMessageHistory", "MentionEveryone");

  const { code, out } = await obey(check());

  expect(out).toContain("0 broken, 0 not tried. All that it posted is removed.");
  expect([code, posted(), threads()]).toEqual([0, [], []]);
});

const POST = /^POST \/channels\/\d+\/messages$/;
const EDIT = /^PATCH \/channels\/\d+\/messages/;
const THREAD = /^POST .*\/threads$/;
const CALLBACK = /callback$/;
const NO_MENTIONS: [RegExp, string] = [/"mentions":\[.*?\]/, '"mentions":[]'];
const NO_GALLERY: [RegExp, string] = [/"items":\[.*?"\}\]/, '"items":[]'];

interface Breach {
  broken: string[];
  says: RegExp;
  twist?: Twist;
  fault?: Fault;
  events?: [RegExp, string];
  host?: Says;
  portal?: StandInOptions["portal"];
  deny?: keyof typeof PermissionFlagsBits;
}

const BREACHES: Record<string, Breach> = {
  "presses go to a web address": {
    broken: ["Settings"],
    portal: { interactions_endpoint_url: "http://127.0.0.1/presses" },
    says: /Clear that in General Information.*not tried Press: .*Endpoint URL/s,
  },
  "the bot may not attach files": {
    broken: ["Permissions"],
    deny: "AttachFiles",
    says: /it lacks Attach Files\)\. Grant.*not tried Map: .*held +Closing/s,
  },
  "the bot may not post": {
    broken: ["Permissions", "Ping"],
    deny: "SendMessages",
    says: /error 50013, Missing Permissions\)\. Let the bot in.*All that it posted is removed/s,
  },
  "there is no room for emoji": {
    broken: ["Emoji"],
    fault: { match: /^POST .*emojis/, status: 400, code: 30008 },
    says: /Dice will be digits.*not tried Dice/s,
  },
  "a ping mentions nobody": { broken: ["Ping"], twist: { match: POST, answer: NO_MENTIONS }, says: /leave out 8\d+/ },
  "AutoMod blocks the ping": {
    broken: ["Ping"],
    fault: { match: POST, status: 400, code: 200000 },
    says: /AutoMod blocked it\. Exempt/,
  },
  "a plain message cannot become a card": {
    broken: ["Card"],
    fault: { match: EDIT, status: 400, code: 50035 },
    says: /error 50035.*no map and no buttons.*held +Nonce.*not tried Press: .*there is no card/s,
  },
  "another bot deletes the ping": {
    broken: ["Card"],
    fault: { match: EDIT, status: 404, code: 10008 },
    says: /in a quieter channel/,
  },
  "the flag is ignored": {
    broken: ["Card"],
    twist: { match: EDIT, answer: [/"flags":32768/, '"flags":0'] },
    says: /its flags are 0/,
  },
  "components are numbered anew": {
    broken: ["Card"],
    twist: { match: EDIT, answer: [/"id":107/, '"id":2'] },
    says: /id has changed/,
  },
  "a picture has no attachment id": {
    broken: ["Map"],
    twist: { match: EDIT, answer: [/"attachment_id":"\d+",/, ""] },
    says: /no attachment_id.*not tried Kept map/s,
  },
  "emoji become names": {
    broken: ["Dice"],
    twist: { match: EDIT, answer: [/<(:\w+:)\d+>/g, "$1"] },
    says: /it reads .*:hit_6:/,
  },
  "becoming a card drops the mention": {
    broken: ["Mention"],
    twist: { match: EDIT, nth: 1, answer: NO_MENTIONS },
    says: /Mentions inbox/,
  },
  "a listed attachment is dropped": {
    broken: ["Kept map"],
    twist: { match: EDIT, nth: 2, request: [/"attachments":\[.*\]/, '"attachments":[]'] },
    says: /attachment:\/\/map.png, which is not attached.*held +Closing/s,
  },
  "a kept picture's address is dead": {
    broken: ["Kept map"],
    twist: { match: EDIT, nth: 2, answer: [/attachments\/\d+/g, "attachments/1"] },
    says: /address answers 404/,
  },
  "a kept picture loses its alt text": {
    broken: ["Alt text"],
    twist: { match: EDIT, nth: 2, answer: [/"description":/g, '"lost":'] },
    says: /has none\)\. A screen reader/,
  },
  "a later edit drops the mention": {
    broken: ["Kept mention"],
    twist: { match: EDIT, nth: 2, answer: NO_MENTIONS },
    says: /when the card changes/,
  },
  "a nonce is not enforced": {
    broken: ["Nonce"],
    twist: { match: POST, request: [/,"enforce_nonce":true/, ""] },
    says: /it made a second message/,
  },
  "a thread has an id of its own": {
    broken: ["Thread", "Member", "In a thread"],
    twist: { match: THREAD, nth: 1, answer: [/"id":"\d+"/, '"id":"123456789012345678"'] },
    says: /has thread 123456789012345678/,
  },
  "a second thread is refused with another code": {
    broken: ["One thread"],
    twist: { match: THREAD, answer: [/160004/, "50035"] },
    says: /may be stuck/,
  },
  "a member is not added": {
    broken: ["Member"],
    twist: { match: /^PUT .*thread-members/, skip: true },
    says: /10007/,
  },
  "the bot may not post in threads": {
    broken: ["Permissions", "Member", "In a thread"],
    deny: "SendMessagesInThreads",
    says: /it lacks Send Messages in Threads/,
  },
  "a press does not name the newest message": {
    broken: ["Press"],
    events: [/"last_message_id":"\d+"/, '"last_message_id":null'],
    says: /gives none as the newest/,
  },
  "the notification is blank": { broken: ["Notification"], host: { phone: "It was blank" }, says: /shows previews/ },
  "an update loses the picture": {
    broken: ["Update"],
    twist: { match: CALLBACK, nth: 1, answer: NO_GALLERY },
    says: /the picture is gone/,
  },
  "another copy of the bot answers first": {
    broken: ["Update"],
    fault: { match: CALLBACK, status: 400, code: 40060, when: "after" },
    says: /Stop every other copy/,
  },
  "a form's checkbox is lost": { broken: ["Form"], events: [/"box"/, '"other"'], says: /the checkbox is missing/ },
  "the app shows no map": { broken: ["Looks"], host: { sight: "No map" }, says: /you chose "No map"/ },
  "a private panel is public": {
    broken: ["Panel"],
    twist: { match: CALLBACK, request: [/"flags":64/, '"flags":0'] },
    says: /Keep no secrets/,
  },
  "a panel is not deleted": {
    broken: ["Closing"],
    twist: { match: /^DELETE \/webhooks/, nth: 1, skip: true },
    says: /still there/,
  },
};

test.each(Object.entries(BREACHES))("when %s, it says so, exits with 1 and clears up", async (_, breach) => {
  const { standIn, check, obey, posted } = await server({ portal: breach.portal });
  if (breach.fault) standIn.faults.failNext(breach.fault);
  if (breach.deny) standIn.channels.deny("table", breach.deny);
  if (breach.events) twistEvents(standIn, ...breach.events);
  const apiUrl = breach.twist ? await twisted(standIn, breach.twist) : standIn.apiUrl;

  const { code, out } = await obey(check({}, { apiUrl }), breach.host);

  expect(named(out, "BROKEN")).toEqual(breach.broken);
  expect(out).toMatch(breach.says);
  expect({ code, posted: posted() }).toEqual({ code: 1, posted: [] });
});

test("a file that a component shows need not be among the message's attachments", async () => {
  const { standIn, check, obey } = await server();
  const apiUrl = await twisted(standIn, { match: /./, answer: [/"attachments":\[.*?"\}\]/, '"attachments":[]'] });

  expect((await obey(check({}, { apiUrl }))).out).toContain("0 broken, 0 not tried");
});

describe("the host", () => {
  test("is waited for as long as it says, and no longer", async () => {
    const { check, posted } = await server();

    const { code, out } = await check({ wait: "1" }).ended;

    expect(out).toMatch(/Waiting up to 1 s\..*no press came in time/s);
    expect([code, named(out, "not tried"), posted()]).toEqual([0, OF_THE_HOST, []]);
  });

  test("may tap twice, close the form and open it again, and have had no notification", async () => {
    const { standIn, check, press, fillIn } = await server();
    const running = check();

    await running.printed(/>>> In #/);
    expect(await press("It was blank", "p1")).toMatchObject({
      message: { onlyFor: "p1", content: expect.stringContaining(`--ping ${people.p1.id}`) },
    });
    standIn.faults.doubleNextPress();
    await press("I got none");
    standIn.faults.repeatNextInteraction();
    expect(await press("Open the form")).toMatchObject({ kind: "form" });
    await fillIn();
    await press("Close this panel");

    const { code, out } = await running.ended;
    expect(out).toMatch(/^not tried Notification: .*lock your phone/m);
    expect([code, named(out, "not tried")]).toEqual([0, ["Notification"]]);
  });

  test("is the owner of the application's team, or whoever is named", async () => {
    const { check, obey } = await server({ portal: { team: { owner_user_id: people.gm.id } } });

    expect((await obey(check(), { seat: "gm" })).out).toMatch(/It pings @gm.* 0 not tried/s);
    expect((await obey(check({ ping: `<@${people.p2.id}>` }), { seat: "p2" })).out).toMatch(/@p2.* 0 not tried/s);
  });
});

describe("clearing up", () => {
  test("follows Ctrl-C, even pressed twice", async () => {
    const { program, press, fillIn, posted, threads } = await server();
    const running = program();
    await running.printed(/>>> In #/);
    await press("It showed the words");
    await fillIn();
    await running.printed(/>>> Press Close/);
    expect(posted()).toHaveLength(2);

    running.child.kill("SIGINT");
    await running.printed(/not tried Closing: .*the check was stopped/);
    running.child.kill("SIGINT");

    expect((await running.ended).out).toContain("1 not tried. All else that it posted is removed.");
    expect([posted(), threads()[0]?.archived]).toEqual([[], true]);
  });

  test("waits for a request that was under way when it was stopped", async () => {
    const { standIn, program, posted } = await server();
    standIn.faults.failNext({ match: POST, status: 429, retryAfter: 1, when: "after" });
    const running = program();
    standIn.chat.once("change", () => running.child.kill("SIGTERM"));

    const { code, out } = await running.ended;

    expect([code, named(out, "held").at(-1), posted()]).toEqual([130, "Ping", []]);
  });

  test("says what it could not remove, and where it is", async () => {
    const { standIn, table, check, posted } = await server();
    standIn.faults.failNext({ match: /^(DELETE|PATCH \/channels\/\d+$)/, status: 503, times: 99 });

    const { out } = await check({ wait: "0" }).ended;

    const [place, id] = [`https://discord.com/channels/${standIn.guildId}`, posted()[0]?.id];
    expect(out.match(/^left.*/gm)).toEqual([
      `left      Could not remove the thread ${place}/${id} (Service Unavailable). Delete it by hand.`,
      `left      Could not remove the message ${place}/${table.id}/${id} (Service Unavailable). Delete it by hand.`,
    ]);
  });

  test("owns up to a message whose answer never came", async () => {
    const { standIn, check } = await server();
    standIn.faults.failNext({ match: POST, status: 502, when: "after", times: 99 });

    const { code, out } = await check().ended;

    expect(out).toMatch(/^BROKEN +Ping: .*Check the network.*^left +Discord never said whether it took a message/ms);
    expect(code).toBe(1);
  });
});

describe("before it posts anything", () => {
  test("it asks for a running bot to be stopped", async () => {
    const { standIn, folder, run, program, obey } = await server();
    const bot = run();
    await bot.printed(/Logged in/);
    expect(existsSync(join(folder, "data", "cliffhanger.db"))).toBe(true);

    expect(await program().ended).toEqual({ code: 73, out: "", err: expect.stringContaining("Stop it first") });
    expect(standIn.chat.all()).toEqual([]);

    bot.child.kill("SIGTERM");
    await bot.ended;
    expect((await obey(program())).out).toContain("0 broken, 0 not tried");
  });

  test("it refuses what it cannot use, and says what to do", async () => {
    const { standIn, run, check } = await server();
    const idOf = (path: string) => standIn.channels.open(path).id;
    const cases: [Partial<LiveOptions>, exitCode: number, words: string, Partial<Config>?][] = [
      [{ live: "#table" }, 78, "Copy Link"],
      [{ live: "123456789012345678" }, 78, "has no channel"],
      [{ live: idOf("elsewhere") }, 78, "or invite it: https:"],
      [{ live: idOf("forum") }, 78, "not a server's text channel"],
      [{ ping: "123456789012345678" }, 78, "not a person in that server"],
      [{ ping: people.otherbot.id }, 78, "not a person in that server"],
      [{}, 77, "Reset the token", { token: "wrong" }],
      [{}, 78, "is not set", { token: null }],
    ];

    for (const [options, exitCode, words, settings] of cases)
      await expect(check(options, settings).ended).rejects.toMatchObject({
        exitCode,
        message: expect.stringContaining(words),
      });
    expect(await run("doctor", "--wait", "5").ended).toMatchObject({
      code: 78,
      err: expect.stringContaining("--live"),
    });
    expect(standIn.chat.all()).toEqual([]);
  });

  test.each([
    "123456789012345678",
    " <#123456789012345678> ",
    "https://discord.com/channels/900000000000000002/123456789012345678",
    "https://ptb.discordapp.com/channels/900000000000000002/123456789012345678/555555555555555555",
  ])("it finds the channel in %s", (live) => {
    expect(readRequest({ live }).channelId).toBe("123456789012345678");
  });

  test.each([{ wait: "601" }, { wait: "-1" }, { wait: "soon" }, { ping: "@me" }])("it refuses %o", (option) => {
    expect(() => readRequest({ live: "123456789012345678", ...option })).toThrow(`--${Object.keys(option)} takes`);
  });
});

test("in a thread, it tries all but threads", async () => {
  const { standIn, check } = await server();
  const { id } = standIn.channels.open("table/den");

  const { code, out } = await check({ live: id, wait: "0" }).ended;

  expect(named(out, "not tried")).toEqual(["Thread", "One thread", "Member", "In a thread", ...OF_THE_HOST]);
  expect([code, standIn.chat.all()]).toEqual([0, []]);
});
