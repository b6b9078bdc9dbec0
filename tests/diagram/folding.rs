//! Large arrays and deep nesting.

use crate::models::{LongName, Relay, Ring, Shop, Ten, Tree, Wired, Wordy, mesh};
use devs_runtime::Diagram;

#[test]
fn an_array_is_folded_above_four_members() {
    assert!(Diagram::new(&Shop::new(4, true)).mermaid().contains("cell[3]: Cell"));
    let text = Diagram::new(&Shop::new(5, true)).mermaid();
    assert!(text.contains("cell × 5: Cell (the first is shown)"), "{text}");
    assert!(text.contains("lane[0…4] → jobs<br>Job × 5"), "{text}");
    assert!(text.contains("map Job → u32 × 5"), "{text}");
}

#[test]
fn a_million_members_are_one_box_and_one_arrow() {
    let pairs: Vec<_> = (1..1_000_000).map(|member| (member - 1, member)).collect();
    insta::assert_snapshot!(Diagram::new(&Wired::new(1_000_000, &pairs)).mermaid(), @r#"
    flowchart LR
      subgraph root["Wired"]
        direction LR
        root.relay[["relay × 1,000,000: Relay"]]
      end
      root.relay -->|"output → input<br>u8 × 999,999"| root.relay
    "#);
}

#[test]
fn two_way_wires_within_a_folded_array_count_once() {
    let text = Diagram::new(&Ring::new(7)).mermaid();
    assert!(text.contains(r#"<-->|"link[0…1] ↔ link[0…1]<br>u8 × 7"|"#), "{text}");
}

#[test]
fn deep_recursion_ends_in_a_closed_box() {
    let chain = Tree::new(100, 1);
    let text = Diagram::new(&chain).mermaid();
    assert_eq!(text.matches("subgraph").count(), 4);
    // The closed tree has height 96: its own leaf, then 96 trees with a leaf each.
    assert!(text.contains("branch[0]: Tree (models inside: 193)"), "{text}");
    assert_eq!(Diagram::new(&chain).depth(9).mermaid().matches("subgraph").count(), 9);
}

#[test]
fn a_wide_tree_is_opened_only_as_far_as_sixty_boxes() {
    // Two levels are 1 + 5 + 20 boxes, and a third would add 80.
    assert_eq!(Diagram::new(&Tree::new(5, 4)).mermaid().matches("subgraph").count(), 5);
}

#[test]
fn a_flowchart_of_over_500_arrows_is_folded_and_says_so() {
    let text = Diagram::new(&mesh(500)).fold_above(101).mermaid();
    assert!(text.matches("-->").count() == 500 && !text.contains("less detail"));
    let model = mesh(501);
    let diagram = Diagram::new(&model).fold_above(101);
    let text = diagram.mermaid();
    assert!(text.contains("u8 × 501") && text.contains("Wired (in less detail"), "{text}");
    assert_eq!(diagram.dot().matches(" -> ").count(), 501);
}

#[test]
fn a_flowchart_of_over_50_000_characters_closes_levels_and_then_drops_arrows() {
    let text = Diagram::new(&Tree::new(300, 1)).depth(300).mermaid();
    assert!(text.matches("subgraph").count() == 4 && text.contains("less detail"), "{text}");
    let text = Diagram::new(&Wordy::new()).mermaid();
    assert!(text.len() <= 50_000 && text.contains("(arrows left out: 2)"));
    assert_eq!(text.matches("-->").count(), 6);
}

#[test]
fn a_flowchart_whose_boxes_alone_are_too_long_points_to_graphviz() {
    let text = Diagram::new(&Relay::<Ten<LongName>>::new()).mermaid();
    assert!(text.len() <= 50_000 && text.contains("too large for Mermaid; use Graphviz"));
}
