"""Wrong calls, help, and the documents that must follow the program."""

import re
import subprocess
import unittest

from workspace import CLEAN, RULE, SOURCE_ROOT, XSPACED, Workspace

COMMANDS = ["check", "doctor", "explain", "port", "spaces"]


class Usage(Workspace):
    def test_a_wrong_call_names_its_cause(self):
        self.write("a.cu", CLEAN)
        for call, cause in {
            "chek": "unknown command 'chek'",
            "--bogus": "unknown option '--bogus'",
            "check a.cu -Iinclude": "flags go after '--'",
            "check a.cu --form json": "unknown option '--form'",
            "check a.cu --format": "'--format' needs text, json, sarif or github",
            "check a.cu --format=dot": "not 'dot'",
            "spaces a.cu --format sarif": "not 'sarif'",
            "check a.cu --fail-on hint": "not 'hint'",
            "check a.cu --no-toolkit=1": "takes no value",
            "check a.cu -j0": "not '0'",
            "check a.cu -j -1": "not '-1'",
            "check a.cu -j 4294967297": "not '4294967297'",
            "check a.cu --shard 0/2": "not '0/2'",
            "check a.cu --shard 3/2": "not '3/2'",
            "check a.cu --shard 1": "not '1'",
            "check a.cu --shard 1/2x": "not '1/2x'",
            "check a.cu --": "needs a compile command",
            "check -- nvcc": "name the files",
            "check a.cu -p nowhere": "nowhere': No such file",
            "check b.cu": "cannot read 'b.cu'",
            "check /dev/null": "not a regular file",
            "doctor": "takes one file",
            "doctor b.cu": "cannot read 'b.cu'",
            "doctor a.cu --shard 1/2": "belongs to another command",
            "port a.cu": "takes a file and the name of a function",
            "port a.cu f --diff --format json": "cannot go with",
            "port absent.cu f": "cannot read 'absent.cu'",
            "spaces a.cu a.cu": "takes one file",
            "explain host-call-in-device": f"the nearest is '{RULE}'",
        }.items():
            with self.subTest(call):
                result = self.xspaced(2, *call.split())
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_version_names_libclang(self):
        self.assertRegex(self.xspaced(0, "--version").stdout, r"^xspaced \d+\.\d+\.\d+\nlibclang: .*version \d+")

    def test_the_server_takes_what_editors_pass(self):
        messages = ['"id":1,"method":"initialize","params":{"capabilities":{}}', '"id":2,"method":"shutdown"',
                    '"method":"exit"']
        bodies = ['{"jsonrpc":"2.0",' + message + "}" for message in messages]
        frames = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
        result = subprocess.run([XSPACED, "--stdio", "--clientProcessId=1", "-p", ".", "--no-toolkit"], input=frames,
                                cwd=self.root, capture_output=True, text=True, timeout=60)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("hoverProvider", result.stdout)

    def test_lost_output_is_a_failure(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([XSPACED, "explain"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write the results", result.stderr)

    def test_every_option_is_in_the_man_page_and_the_completions(self):
        pages = [self.xspaced(0, "--help").stdout] + [self.xspaced(0, name, "--help").stdout for name in COMMANDS]
        for name, page in zip(COMMANDS, pages[1:]):
            self.assertIn(f"Usage: xspaced {name} ", page)
        options = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", "".join(pages), re.M))
        self.assertIn("--fail-on", options)
        packaging = SOURCE_ROOT / "packaging"
        for path in [packaging / "xspaced.1.in", *(packaging / "completions").iterdir()]:
            text = path.read_text().replace("\\-", "-").replace("-l ", "--")
            self.assertEqual([word for word in [*options, *COMMANDS] if word not in text], [], path)


class Explain(Workspace):
    def test_every_listed_rule_has_a_page(self):
        names = re.findall(r"^  ([a-z0-9-]+)$", self.xspaced(0, "explain").stdout, re.M)
        manual = self.xspaced(0, "explain", "--markdown").stdout
        self.assertIn(RULE, names)
        self.assertCountEqual(names, re.findall(r"^## (.*)", manual, re.M))
        self.assertIn("#" + self.xspaced(0, "explain", RULE, "--markdown").stdout, manual)

    def test_a_page_shows_both_examples(self):
        page = self.xspaced(0, "explain", "incomplete-analysis").stdout
        self.assertRegex(page, r"(?s)^incomplete-analysis\n.*\nFlagged.*\n    #include .*\nAccepted:\n\n    __global__")

    def test_the_rules_page_is_current(self):
        is_current = (SOURCE_ROOT / "docs/rules.md").read_text() == self.xspaced(0, "explain", "--markdown").stdout
        self.assertTrue(is_current, "run: xspaced explain --markdown > docs/rules.md")


unittest.main()
