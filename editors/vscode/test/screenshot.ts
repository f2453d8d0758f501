// Retakes docs/images/vscode.png.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { environment, eventually, setMachineSettings, Workbench } from "./workbench";

const height = 450;

async function main(): Promise<void> {
  const folder = join(environment("PROJECT"), "demo");
  mkdirSync(folder);
  copyFileSync("../../tests/editors/screenshot.cu", join(folder, "measure.cu"));
  setMachineSettings({ "xspaced.path": environment("XSPACED"), "xspaced.extraFlags": ["--expt-relaxed-constexpr"] });
  const settings = {
    "breadcrumbs.enabled": false,
    "editor.hover.above": false,
    "editor.occurrencesHighlight": "off",
    "editor.renderLineHighlight": "none",
    "security.workspace.trust.enabled": false,
    "window.commandCenter": false,
    "workbench.activityBar.location": "hidden",
  };
  const code = await Workbench.start(folder, settings, { width: 900, height });
  try {
    await code.open("measure.cu");
    await code.run("View: Toggle Primary Side Bar Visibility");
    await code.find(".squiggly-error").waitFor();
    await code.page.keyboard.press("Control+End");
    await eventually(async () => {
      assert.equal(await code.bar("measure(const"), "kernel");
      assert.match(await code.hover("gain();"), /Quick Fix/);
    });
    const editor = await code.page.locator(".part.editor").boundingBox();
    assert.ok(editor);
    const clip = { ...editor, height: height - editor.y };
    await code.page.screenshot({ path: "../../docs/images/vscode.png", clip });
  } finally {
    await code.stop();
  }
}

void main();
