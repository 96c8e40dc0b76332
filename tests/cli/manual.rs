//! The manual: its commands run and print what it shows, and its links lead somewhere.
//!
//! The `console` blocks of a page run in order on one fresh log, beside a copy of `examples/data`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    thread,
};

use crate::parlor::{BINARY, Parlor, ROOT, feed};

/// Stands for any number of lines in the output that a page shows.
const GAP: &str = "...";

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_in("").chain(files_in("docs"));
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Each command of a page, with the lines shown below it.
fn commands(page: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(|entry| {
        let mut lines = entry.lines();
        (lines.next().unwrap(), lines.filter(|line| line.trim() != GAP).collect())
    })
}

fn follow(path: &Path, page: &str) {
    let parlor = Parlor::new();
    fs::create_dir(parlor.path("data")).unwrap();
    for file in files_in("examples/data") {
        fs::copy(&file, parlor.path("data").join(file.file_name().unwrap())).unwrap();
    }
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap()));
    let search = [vec![Path::new(BINARY).with_file_name("")], folders].concat();

    for (command, shown) in commands(page) {
        let mut shell = parlor.program("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]);
        shell.env("PATH", env::join_paths(&search).unwrap());
        let output = feed(shell, b"");
        let printed = String::from_utf8_lossy(&output.stdout);
        let context = format!("{}: $ {command}\n{printed}", path.display());
        assert!(output.status.success(), "{context}");
        let mut lines = printed.lines();
        for line in shown {
            assert!(lines.any(|it| it.trim_end() == line), "{context}\nlacks: {line}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "the manual's commands are written for a Unix shell")]
fn the_commands_print_what_the_pages_show() {
    assert!(pages().any(|(_, page)| commands(&page).next().is_some()));
    thread::scope(|scope| {
        for (path, page) in pages() {
            scope.spawn(move || follow(&path, &page));
        }
    });
}

#[test]
fn the_links_lead_to_files() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
    }
}

#[test]
fn every_command_has_an_example_in_its_help_and_a_manual_page() {
    let parlor = Parlor::new();
    parlor.run("man --into pages");
    let pages = fs::read_dir(parlor.path("pages")).unwrap().map(|page| page.unwrap().path());
    let commands = Vec::from_iter(pages.map(|page| {
        page.file_stem().unwrap().to_str().unwrap().replace("parlor", "").replace('-', " ")
    }));
    assert!(commands.contains(&" twenty play".into()));
    for command in commands {
        let help = parlor.run(&format!("{command} --help"));
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        for example in examples.lines().filter_map(|line| line.split_once("parlor ")) {
            // Help is given only once the words before it have been accepted.
            let words = example.1.split(['|', '>', '<']).next().unwrap();
            parlor.run(&format!("{words} --help"));
        }
    }
}

#[test]
fn a_manual_page_has_a_date_in_its_date_field() {
    let parlor = Parlor::new();
    parlor.run("man --into pages");
    let page = fs::read_to_string(parlor.path("pages/parlor-snake-auto.1")).unwrap();
    let title = page.lines().find(|line| line.starts_with(".TH")).unwrap().replace('\\', "");
    assert!(title.starts_with(".TH parlor-snake-auto 1 2023-11-14 \"parlor "), "{title}");
}

#[test]
fn completions_offer_the_real_values_and_files_only_for_files() {
    let parlor = Parlor::new();
    let script = parlor.run("completions bash");
    for words in
        ["best cycle", "twenty snake lang ask", "text dot mermaid svg", "qa qa-line json csv"]
    {
        assert!(script.contains(&format!("compgen -W \"{words}\"")), "{words}");
    }
    let script = parlor.run("completions zsh");
    let offers_files =
        |flag| script.lines().any(|it| it.starts_with(flag) && !it.ends_with(":' \\"));
    assert_eq!(["'--db=", "'--seed="].map(offers_files), [true, false]);
}

#[test]
fn the_licences_are_printed_in_full() {
    let notices = Parlor::new().run("licenses");
    let word_lists = files_in("core/identifier/licenses");
    let others =
        ["LICENSE-MIT", "core/identifier/data/NOTICE", "frontends/web/pages/fonts/OFL.txt"];
    for file in word_lists.chain(others.map(|name| Path::new(ROOT).join(name))) {
        let text = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        assert!(notices.contains(text.trim()), "{}", file.display());
    }
    assert!(notices.lines().any(|line| line.starts_with("Crates:") && line.contains("rusqlite")));
}
