// One session, in order: the workspace starts untrusted and with no usable program.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test as nodeTest } from "node:test";
import { bundledFolder, environment, eventually, platformPackage, setMachineSettings, Workbench, writeJson } from "./workbench";

const project = environment("PROJECT");
const ownProgram = join(project, "own-xspaced");
const ownProgramRan = () => existsSync(`${ownProgram}.ran`);
const realProgram = platformPackage ? {} : { "xspaced.path": environment("XSPACED") };
let code: Workbench;

const test = (name: string, body: () => Promise<void> | void) => void nodeTest(name, body);
const shows = (text: RegExp) => eventually(async () => { assert.match(await code.text(), text); });
const hasBar = (text: string, colour?: string) => eventually(async () => { assert.equal(await code.bar(text), colour); });
const hasHover = (text: string, hover: RegExp) => eventually(async () => { assert.match(await code.hover(text), hover); });
const hasStatus = (build: string) => code.status.filter({ hasText: build }).waitFor();

before(async () => {
  writeFileSync(ownProgram, '#!/bin/sh\ntouch "$0.ran"\nexec "$XSPACED" "$@"\n', { mode: 0o755 });
  writeJson(join(project, ".vscode/settings.json"), { "xspaced.path": ownProgram });
  setMachineSettings({ "xspaced.path": "./own-xspaced" });
  code = await Workbench.start(project, {});
});
afterEach(({ name }) => code.page.screenshot({ path: join(environment("SCRATCH"), `${name.slice(0, 40)}.png`) }));
after(() => code.stop());

test("an untrusted workspace cannot supply the program, and the user is told the remedy", async () => {
  await code.open("scale.cu");
  const message = code.page.locator(".notification-toast", { hasText: "Cannot find the program './own-xspaced'" });
  await message.getByRole("button", { name: "Set Path" }).waitFor();
  await code.run("Notifications: Clear All Notifications");
  setMachineSettings(realProgram);
  await hasStatus("nvcc");
  assert.ok(!ownProgramRan());
});

for (const { file, build } of [
  { file: "scale.cu", build: "nvcc sm_80 --expt-relaxed-constexpr" },
  { file: "scale.hip", build: "gfx90a" },
]) {
  test(`${file} shows its spaces`, async () => {
    await code.open(file);
    await hasStatus(build);
    await hasStatus("1 kernel");
    await shows(/__host__ __device__.*twice\(int n\)/);
    await hasBar("twice(int", "hostDevice");
    await hasBar("gain(float", "host");
    await hasBar("negate(float", "device");
    await hasBar("scale(float", "kernel");
    await hasBar("auto index", "kernel");
    await hasHover("twice(threadIdx", /^__host__ __device__[^]*constexpr/);
    assert.equal(await code.find(".squiggly-error").count(), 0);
  });

  test(`${file} gets a squiggle for a typed fault, and loses it to the fix`, async () => {
    await code.typeLineAfter("negate(values", "values[1] = gain(1.0f);");
    await code.find(".squiggly-error").waitFor();
    await hasHover("gain(1.0f)", /'scale' calls 'gain'[^]*host-call-in-device-code[^]*__host__/);
    await code.page.screenshot({ path: join(environment("SCRATCH"), `${file} fault.png`) });
    await code.quickFix("gain(1.0f)", "__host__ __device__");
    await shows(/__host__ __device__ float gain/);
    await hasBar("gain(float", "hostDevice");
    await code.find(".squiggly-error").waitFor({ state: "detached" });
  });
}

test("HIP has CUDA's colours", async () => {
  const colour = (word: string) =>
    code.find(".view-line").getByText(word).first().evaluate((span) => getComputedStyle(span).color);
  await eventually(async () => { assert.notEqual(await colour("__global__"), await colour("negate")); });
  await code.page.locator('[id="status.editor.mode"]', { hasText: "HIP" }).waitFor();
});

test("the call graph leads to a caller", async () => {
  await code.click("negate(float");
  await code.run("xspaced: Show Call Graph");
  await code.page.locator(".quick-input-list").getByText("← scale").click();
  await code.page.locator(".quick-input-list").waitFor({ state: "hidden" });
});

// This comes before any peek at the closed file: VS Code keeps a file open if a peek ends while its preview is loading.
test("saving a header shows what that breaks in a closed file", async () => {
  const problem = code.page.locator(".markers-panel .monaco-list-row", { hasText: "kernel 'tint' calls 'blend'" });
  const pressInHeader = async (...keys: string[]) => {
    await code.click("#pragma");
    for (const key of keys) await code.page.keyboard.press(key);
  };
  await code.open("blend.cuh");
  // The view comes first, since it would select a problem that is there already, and that opens the problem's file.
  await code.run("View: Focus Problems");
  await code.page.locator(".markers-panel:focus-within").waitFor();
  await pressInHeader("Control+End", "ArrowUp", "Control+Delete", "Control+Delete", "Control+s");
  await problem.waitFor();
  await code.run("xspaced: Toggle Problems of Closed Files");
  await problem.waitFor({ state: "detached" });
  await code.run("xspaced: Toggle Problems of Closed Files");
  await problem.waitFor();
  await pressInHeader("Control+z", "Control+z", "Control+s");
  await problem.waitFor({ state: "detached" });
  await code.run("View: Toggle Panel Visibility");
});

test("the hierarchy and the lens of a header name a file that is not open", async () => {
  await code.open("blend.cuh");
  const lens = code.find(".codelens-decoration a").filter({ hasText: /^used.on.the.device$/ });
  const peek = code.page.locator(".peekview-widget");
  await lens.click();
  await peek.getByText("tint.cu").first().waitFor();
  await code.page.keyboard.press("Escape");
  await peek.waitFor({ state: "detached" });
  await code.click("blend(float");
  await code.run("Peek Call Hierarchy");
  await peek.locator(".monaco-list-row", { hasText: /tint.*kernel/ }).waitFor();
  await code.page.keyboard.press("Escape");
  await peek.waitFor({ state: "detached" });
  await code.run("xspaced: Toggle Code Lenses");
  await lens.waitFor({ state: "detached" });
  await code.run("xspaced: Toggle Code Lenses");
  await lens.waitFor();
});

test("a port lists its obstacles, and its edits leave one", async () => {
  const rows = code.page.locator(".quick-input-list .monaco-list-row");
  await code.open("shade.cu");
  await code.quickFix("shade(int", "What keeps 'shade' off the GPU?");
  await rows.filter({ hasText: /'offset' reads 'jitter'.*jitter\.cuh:5/ }).waitFor();
  await code.page.screenshot({ path: join(environment("SCRATCH"), "port.png") });
  await rows.filter({ hasText: "Make the edits" }).click();
  await shows(/__host__ __device__ float shade/);
  await rows.filter({ hasText: "writes 'rays_cast'" }).waitFor();
  await eventually(async () => { assert.equal(await rows.count(), 1); });
  await rows.click();
  await code.find(".squiggly-error").waitFor();
  await code.open("scale.hip");
});

test("the bar can be hidden and shown", async () => {
  await code.run("xspaced: Toggle Execution Space Bar");
  await hasBar("scale(float", undefined);
  await code.run("xspaced: Toggle Execution Space Bar");
  await hasBar("scale(float", "kernel");
});

test("C++ is checked only where the database builds it as CUDA", async () => {
  await code.open("gpu.cpp");
  await code.find(".squiggly-error").waitFor();
  await hasStatus("nvcc");
  await code.open("plain.cpp");
  await code.status.waitFor({ state: "hidden" });
  await hasBar("main", undefined);
});

test("a finding leads to its rule's page", async () => {
  await code.open("gpu.cpp");
  await hasHover("on_host(); }", /host-call-in-device-code/);
  await code.page.locator(".monaco-hover:visible .code-link").click();
  const preview = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await preview.getByRole("heading", { name: "host-call-in-device-code" }).waitFor();
});

test("settings reach the server", async () => {
  await code.open("gpu.cpp");
  setMachineSettings({ ...realProgram, "xspaced.rules": { "host-call-in-device-code": "warning" } });
  await code.find(".squiggly-warning").waitFor();
});

test("a setting that was there at start-up goes when it is removed", async () => {
  setMachineSettings({ ...realProgram, "xspaced.architecture": "sm_86" });
  await hasStatus("sm_86");
  await code.run("xspaced: Restart Server");
  await code.find(".squiggly-error").waitFor();
  await hasStatus("sm_86");
  setMachineSettings(realProgram);
  await code.status.filter({ hasText: "nvcc", hasNotText: "sm_86" }).waitFor();
});

test("the doctor takes a list of databases", async () => {
  const database = ["${workspaceFolder}", "second-build"];
  setMachineSettings({ ...realProgram, "xspaced.architecture": "sm_86", "xspaced.database": database });
  await hasStatus("sm_86");
  await code.status.click();
  await shows(/cannot read the compilation database '[^']*second-build'/);
  await code.run("View: Close Editor");
  setMachineSettings(realProgram);
  await code.run("Notifications: Clear All Notifications");
});

test("a file with no command says that its flags are guessed, and one fix settles a header", async () => {
  const database = join(project, "compile_commands.json");
  renameSync(database, `${database}.away`);
  for (const [folder, text] of Object.entries({ one: "int seed() { return 4; }", two: "__device__ int seed() { return 4; }" })) {
    mkdirSync(join(project, folder));
    writeFileSync(join(project, folder, "seed.h"), text);
  }
  writeFileSync(join(project, "fresh.cu"), '#include "seed.h"\n__global__ void k() { seed(); }\n');
  await code.open("fresh.cu");
  await hasStatus("nvcc sm_90 (flags guessed)");
  await code.quickFix("seed.h", "-Ione");
  await eventually(() => { assert.match(readFileSync(join(project, ".xspaced.json"), "utf8"), /"-Ione"/); });
  renameSync(`${database}.away`, database);
});

test(".xspaced.json is checked against its schema", async () => {
  writeJson(join(project, ".xspaced.json"), {});
  await code.open(".xspaced.json");
  await code.click("}");
  await code.page.keyboard.press("Home");
  await code.page.keyboard.press("ArrowRight");
  await code.page.keyboard.press("Control+Space");
  await code.page.locator(".suggest-widget .monaco-list-row", { hasText: "architecture" }).waitFor();
  await code.page.keyboard.press("Escape");
});

test("the status bar opens the doctor's report", async () => {
  await code.open("gpu.cpp");
  await code.status.click();
  await shows(/compile_commands\.json/);
  if (platformPackage) {
    await eventually(async () => {
      assert.ok((await code.text()).replaceAll("\n", "").includes(join(bundledFolder(), "lib/xspaced/clang")));
    });
  }
});

test("once trusted, the workspace chooses the program, and the server can be restarted", async () => {
  assert.ok(!ownProgramRan());
  await code.run("View: Close Editor");
  await code.run("Workspaces: Manage Workspace Trust");
  await code.page.getByRole("button", { name: /^Trust/ }).first().click();
  await eventually(() => { assert.ok(ownProgramRan()); });
  await code.page.getByRole("button", { name: /^Close Modal/ }).click();
  await code.open("gpu.cpp");
  await hasStatus("nvcc");
  rmSync(`${ownProgram}.ran`);
  await code.run("xspaced: Restart Server");
  await eventually(() => { assert.ok(ownProgramRan()); });
  await hasBar("count(int", "kernel");
});

test("the extension offers every setting in the schema", () => {
  const read = (file: string): unknown => JSON.parse(readFileSync(file, "utf8"));
  const schema = read("dist/xspaced.schema.json") as { properties: object };
  const manifest = read("package.json") as { contributes: { configuration: { properties: object } } };
  const keys = Object.keys(schema.properties).filter((key) => !["$schema", "version"].includes(key));
  assert.deepEqual(keys.filter((key) => !(`xspaced.${key}` in manifest.contributes.configuration.properties)), []);
});
