//! Graphviz and Mermaid draw the text, and the words in their pictures are the model's.

use crate::models::{Awkward, Relay, Ring, Shop, Tree, mesh};
use devs_runtime::Diagram;
use serde_json::Value;
use std::path::Path;
use std::process::Command;

const MARKS: &str = r#"(Tag<'"'>, Tag<'#'>, Tag<'`'>, Tag<'|'>, Tag<'\\'>, &[u8; 2])"#;
const INDEX: &str = r#""</script>\n=1+1, \\N %%{x}%% $$a$$""#;

/// `read` gives the number of arrows in a file's picture, and its text.
fn check(extension: &str, read: fn(&Path) -> (usize, String)) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let expect = |name: &str, diagram: Diagram<'_>, arrows: usize, words: &[&str]| {
        let file = folder.join(name).with_extension(extension);
        diagram.save(&file).unwrap();
        let (drawn, text) = read(&file);
        assert_eq!(drawn, arrows, "in {name}");
        for word in words {
            // A label may be wrapped at any space.
            let squeezed = |text: &str| text.replace(char::is_whitespace, "");
            assert!(
                squeezed(&text).contains(&squeezed(word)),
                "{word} is not in the picture of {name}: {text}"
            );
        }
    };
    expect("shop", Diagram::new(&Shop::new(2, true)), 14, &["cell[1]: Cell", "refused: Job"]);
    expect("folded", Diagram::new(&Shop::new(1000, true)), 8, &["cell × 1,000", "lane[0…999]"]);
    expect("ring", Diagram::new(&Ring::new(9)), 1, &["peer × 9"]);
    expect("tree", Diagram::new(&Tree::new(9, 1)), 8, &["models inside: 11"]);
    expect("atomic", Diagram::new(&Relay::<u8>::new()), 0, &["input: u8"]);
    let words = [MARKS, INDEX, "入口", "очередь[0]", "subgraph", "_slanted_: Vec<Option<u8>>"];
    expect("awkward", Diagram::new(&Awkward::new()), 5, &words);
}

fn answer(command: &mut Command) -> Value {
    let output = command.output().expect("the reader is installed");
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{command:?}: {complaints}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_dot() {
    check("dot", |file| {
        let graph = answer(Command::new("dot").arg("-Tjson").arg(file));
        let list = |value: &Value, key: &str| value[key].as_array().cloned().unwrap_or_default();
        let (boxes, edges) = (list(&graph, "objects"), list(&graph, "edges"));
        let strokes = boxes.iter().chain(&edges).flat_map(|item| list(item, "_ldraw_"));
        let text = strokes.filter_map(|stroke| Some(stroke["text"].as_str()?.to_owned()));
        (edges.len(), text.collect())
    });
}

#[test]
#[ignore = "needs Chromium, and `npm install` in tests/readers"]
fn mermaid_draws_the_flowchart() {
    check("mmd", drawn_by_mermaid);
}

#[test]
#[ignore = "needs Chromium, and `npm install` in tests/readers"]
fn mermaid_draws_a_model_with_more_wires_than_it_takes_arrows() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mesh.mmd");
    Diagram::new(&mesh(501)).fold_above(101).save(&file).unwrap();
    let (arrows, text) = drawn_by_mermaid(&file);
    assert!(arrows == 1 && text.contains("× 501") && text.contains("less detail"), "{text}");
}

fn drawn_by_mermaid(file: &Path) -> (usize, String) {
    let picture = answer(Command::new("node").arg("tests/readers/mermaid.mjs").arg(file));
    (picture["arrows"].as_u64().unwrap() as usize, picture["text"].as_str().unwrap().to_owned())
}
