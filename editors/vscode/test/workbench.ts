// VS Code, as code-server under headless Chromium with the packaged extension installed, used by keys and mouse.
// tests/editors/run prepares the project and the environment.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { type Browser, chromium, type Page } from "playwright-core";

export function environment(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`${name} is not set: run this through tests/editors/run`);
  return value;
}

const state = join(environment("SCRATCH"), "state");
const patience = 90_000;

/** The .vsix with the program inside, if that is the one under test. */
export const platformPackage = process.env.PLATFORM_VSIX;

export function bundledFolder(): string {
  const installed = readdirSync(join(state, "extensions")).find((name) => name.startsWith("xspaced."));
  if (installed === undefined) throw new Error("the extension is not installed");
  return join(state, "extensions", installed, "bundled");
}

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export function writeJson(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value, null, 2));
}

/** The user's own settings for the machine that the extension runs on. They apply at once. */
export function setMachineSettings(settings: object): void {
  writeJson(join(state, "data/Machine/settings.json"), settings);
}

/** Tries the assertion until it holds. */
export async function eventually(assertion: () => unknown): Promise<void> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      await assertion();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(200);
    }
  }
}

function startCodeServer(): ChildProcess {
  // conda's `code-server` wrapper takes Node from PATH and drops quoting.
  const node = join(environment("CODE_SERVER_PREFIX"), "bin/node");
  const entry = join(environment("CODE_SERVER_PREFIX"), "share/code-server/out/node/entry.js");
  const folders = ["--user-data-dir", join(state, "data"), "--extensions-dir", join(state, "extensions")];
  const PATH = environment("PATH").split(delimiter).filter((folder) => !existsSync(join(folder, "xspaced")));
  const env = { ...process.env, PATH: PATH.join(delimiter), EXTENSIONS_GALLERY: "{}" };
  execFileSync(node, [entry, ...folders, "--install-extension", platformPackage ?? "xspaced.vsix"], { env });
  // As when the extensions' folder is copied by a tool that drops permissions.
  if (platformPackage) chmodSync(join(bundledFolder(), "bin/xspaced"), 0o644);
  const local = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-proxy"];
  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-getting-started-override"];
  // The socket's default place may be too long a path.
  const socket = `--session-socket=${join(tmpdir(), `xspaced-test-${String(process.pid)}.sock`)}`;
  return spawn(node, [entry, ...folders, ...local, ...offline, socket], { env, stdio: ["ignore", "pipe", "inherit"] });
}

async function addressOf(server: ChildProcess): Promise<string> {
  if (!server.stdout) throw new Error("code-server has no output");
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address !== undefined) {
      server.stdout.resume();
      return address;
    }
  }
  throw new Error("code-server did not start");
}

export class Workbench {
  private constructor(
    private readonly server: ChildProcess,
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  static async start(folder: string, settings: object, viewport = { width: 1280, height: 800 }): Promise<Workbench> {
    writeJson(join(state, "data/User/settings.json"), { ...quietSettings, ...settings });
    const server = startCodeServer();
    process.on("exit", () => server.kill());
    const browser = await chromium.launch({
      executablePath: environment("CHROMIUM"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport });
    page.setDefaultTimeout(patience);
    await page.goto(`${await addressOf(server)}?folder=${encodeURIComponent(folder)}`);
    return new Workbench(server, browser, page);
  }

  async stop(): Promise<void> {
    await this.browser.close();
    this.server.kill();
    await once(this.server, "exit");
  }

  /** Inside the active group's editor. */
  find(selector: string) {
    return this.page.locator(`.editor-group-container.active .monaco-editor ${selector}`);
  }

  get status() {
    return this.page.locator('[id="xspaced.xspaced.build"]');
  }

  /** Tries again if the Explorer's rows move under the mouse, as they do when a banner goes or a file appears. */
  async open(file: string): Promise<void> {
    await eventually(async () => {
      await this.page.getByRole("treeitem", { name: file }).first().dblclick();
      await this.page.locator(`.monaco-editor[data-uri$="/${file}"] .view-line`).first().waitFor({ timeout: 5000 });
    });
  }

  async run(command: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: command }).first().click();
  }

  /** What the editor shows, inlay hints included. */
  async text(): Promise<string> {
    const lines = await this.find(".view-line").evaluateAll((elements) =>
      elements
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((element) => element.textContent),
    );
    return lines.join("\n").replace(/[\u00a0\u200a]/g, " ").replaceAll("\u200c", "");
  }

  /** The middle of the first character of that text, on the screen. */
  async pointAt(text: string): Promise<{ x: number; y: number }> {
    const point = await this.find(".view-lines").evaluate((lines, wanted) => {
      const characters: { node: Node; offset: number }[] = [];
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        for (let offset = 0; offset < (node.textContent ?? "").length; offset++) characters.push({ node, offset });
      }
      const first = characters[lines.textContent.replaceAll("\u00a0", " ").indexOf(wanted)];
      if (!first) return undefined;
      const range = new Range();
      range.setStart(first.node, first.offset);
      range.setEnd(first.node, first.offset + 1);
      const box = range.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, text);
    if (!point) throw new Error(`the editor does not show '${text}'`);
    return point;
  }

  async click(text: string): Promise<void> {
    const { x, y } = await this.pointAt(text);
    await this.page.mouse.click(x, y);
  }

  async typeLineAfter(text: string, line: string): Promise<void> {
    await this.click(text);
    await this.page.keyboard.press("Control+Enter");
    await this.page.keyboard.type(line);
  }

  async hover(text: string): Promise<string> {
    await this.page.keyboard.press("Escape");
    const { x, y } = await this.pointAt(text);
    await this.page.mouse.move(0, 0);
    await this.page.mouse.move(x, y, { steps: 3 });
    const hover = this.page.locator(".monaco-hover:visible", { has: this.page.locator(".markdown-hover") });
    return hover.innerText({ timeout: 10_000 });
  }

  /** Tries again if new findings arrive meanwhile, at which VS Code drops its request. */
  async quickFix(text: string, title: string): Promise<void> {
    const row = this.page.locator(".action-widget .monaco-list-row.action", { hasText: title }).first();
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.click(text);
      await this.page.keyboard.press("Control+Period");
      await row.waitFor({ timeout: 5000 });
    });
    // A pane shields the menu until the mouse moves.
    await this.page.mouse.move(1, 1);
    await row.click();
  }

  /** The name of the theme colour that the bar has beside that text. */
  async bar(text: string): Promise<string | undefined> {
    const { y } = await this.pointAt(text);
    return this.find(".view-overlays").evaluate((overlays, height) => {
      const onLine = [...overlays.querySelectorAll(".cdr")].filter((element) => {
        const box = element.getBoundingClientRect();
        return box.top < height && height < box.bottom;
      });
      const colours = onLine
        .map((element) => getComputedStyle(element))
        .filter((style) => style.borderLeftWidth !== "0px")
        .map((style) => style.borderLeftColor);
      const probe = overlays.appendChild(document.createElement("div"));
      const names = ["host", "device", "hostDevice", "kernel"].filter((name) => {
        probe.style.color = `var(--vscode-xspaced-${name})`;
        return colours.includes(getComputedStyle(probe).color);
      });
      probe.remove();
      return names.length ? names.join() : undefined;
    }, y);
  }
}
