import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { pacScript } from "../src/background/proxy.ts";
import { parseRelay } from "../src/background/relay.ts";
import { selectCookies } from "../src/export/cookies.ts";
import { isDenied, parseDenylist } from "../src/policy/denylist.ts";
import { hostPermissions, hostsWithOtherApps } from "../src/policy/sites.ts";

const cookie = (name: string, domain: string, topLevelSite?: string): chrome.cookies.Cookie => ({
  name,
  value: "v",
  domain,
  hostOnly: !domain.startsWith("."),
  path: "/",
  session: true,
  httpOnly: true,
  secure: true,
  sameSite: "unspecified",
  storeId: "0",
  ...(topLevelSite && { partitionKey: { topLevelSite } }),
});

const jar = [
  cookie("own", "docs.example.com"),
  cookie("parent", ".example.com"),
  cookie("parent's own", "example.com"),
  cookie("sibling", "login.example.com"),
  cookie("child", ".eu.docs.example.com"),
  cookie("lookalike", ".ample.com"),
  cookie("own partition", "docs.example.com", "https://example.com"),
  cookie("other partition", "docs.example.com", "https://news.example"),
];
const docs = ["https://docs.example.com"];

test("only cookies that the approved origin gets are shared", () => {
  const names = selectCookies(jar, docs, []).cookies.map(({ name }) => name);
  assert.deepEqual(names, ["own", "parent", "own partition"]);
});

test("approving a plain http site does not yield its host's Secure cookies", () => {
  assert.deepEqual(selectCookies(jar, ["http://docs.example.com"], []).cookies, []);
});

test("a parent-domain cookie does not get around the denylist", () => {
  const { cookies, leftOut } = selectCookies(jar, docs, ["login.example.com"]);
  assert.deepEqual(
    cookies.map(({ name }) => name),
    ["own", "own partition"],
  );
  assert.match(leftOut.join(), /Cookies for \.example\.com/);
});

test("an entry covers its subdomains on any port, and no lookalike", () => {
  assert.equal(isDenied("http://www.paypal.com:8080", ["paypal.com"]), true);
  assert.equal(isDenied("https://notpaypal.com", ["paypal.com"]), false);
});

test("the denylist is read as people type it", () => {
  const typed = " HTTPS://Bank.Example/login \r\n\n*.pay.example\n.pay.example.\nbücher.example";
  assert.deepEqual(parseDenylist(typed), ["bank.example", "pay.example", "xn--bcher-kva.example"]);
  assert.throws(() => parseDenylist("my bank"), /“my bank” is not a host name/);
});

test("permissions stop at the registrable domain", () => {
  assert.deepEqual(
    hostPermissions(["https://a.shop.co.uk", "https://me.github.io", "http://127.0.0.1:3000"]),
    ["*://a.shop.co.uk/*", "*://shop.co.uk/*", "*://me.github.io/*", "*://127.0.0.1/*"],
  );
});

test("the proxy script routes just the approved hosts and ports", () => {
  const script = pacScript(
    ["https://bank.example", "http://[::2]:81"],
    "http://relay.example:8741",
  );
  const route = (url: string) => runInNewContext(`${script}; FindProxyForURL(url)`, { url });
  for (const url of ["https://bank.example/", "wss://bank.example/", "http://[::2]:81/a"]) {
    assert.equal(route(url), "PROXY relay.example:8741", url);
  }
  for (const url of ["http://bank.example/", "https://a.bank.example/", "https://x/bank.example"]) {
    assert.equal(route(url), "DIRECT", url);
  }
});

test("a host that may have apps on other ports is named", () => {
  const origins = [
    "http://localhost:3000",
    "http://localhost:4000",
    "https://nas.example.com:5001",
  ];
  assert.deepEqual(hostsWithOtherApps([...origins, "http://10.0.0.5", "https://example.com"]), [
    "localhost",
    "nas.example.com",
    "10.0.0.5",
  ]);
});

test("a relay on this computer needs no scheme", () => {
  for (const typed of ["127.0.0.1:8740", "localhost:8740", "[::1]:8740"]) {
    assert.equal(parseRelay(` ${typed}/`), `http://${typed}`);
  }
  assert.equal(parseRelay("https://localhost:8740"), "https://localhost:8740");
  assert.equal(parseRelay("10.0.0.5:8740"), "https://10.0.0.5:8740");
});

test("a relay is https, or on this computer", () => {
  assert.equal(parseRelay(" Relay.Example/usher/ "), "https://relay.example/usher");
  assert.equal(parseRelay("http://127.0.0.1:8740/"), "http://127.0.0.1:8740");
  for (const typed of ["http://relay.example", "https://me@relay.example", "ftp://x", ""]) {
    assert.throws(() => parseRelay(typed), /starts with https/, typed);
  }
});
