//! Lists the paths that a source file mentions, in `use` items, in code and in macros.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path. The last may be `*`.
pub type Segments = Vec<String>;

/// Every path in `tokens`, with `a::{b, c}` taken apart. A lone name is a path too.
pub fn paths(tokens: TokenStream) -> Vec<Segments> {
    let (mut found, mut path, mut colons) = (Vec::new(), Segments::new(), 0);
    for token in tokens {
        if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
            colons += 1;
            continue;
        }
        let continues = std::mem::take(&mut colons) == 2;
        if !continues && !path.is_empty() {
            found.push(std::mem::take(&mut path));
        }
        match token {
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Punct(mark) if mark.as_char() == '*' => path.push("*".to_owned()),
            TokenTree::Group(list) if continues && list.delimiter() == Delimiter::Brace => {
                let stem = std::mem::take(&mut path);
                let branches = paths(list.stream()).into_iter();
                found.extend(branches.map(|branch| [stem.clone(), branch].concat()));
            }
            TokenTree::Group(group) => found.extend(paths(group.stream())),
            _ => {}
        }
    }
    found.extend((!path.is_empty()).then_some(path));
    found
}

/// The paths in the `use` items of the crate root, or of its inline module of that name.
pub fn re_exports(root: &str, module: Option<&str>) -> Vec<Segments> {
    let tokens = Vec::from_iter(root.parse::<TokenStream>().unwrap());
    let is = |token: &TokenTree, word: &str| token.to_string() == word;
    if let Some(module) = module {
        let found = tokens.windows(3).find(|item| is(&item[0], "mod") && is(&item[1], module));
        let TokenTree::Group(body) = &found.unwrap()[2] else { panic!("`{module}` has no body") };
        return re_exports(&body.stream().to_string(), None);
    }
    let items = tokens.split(|token| is(token, ";")).map(|item| {
        item.iter().skip_while(|token| !is(token, "use")).skip(1).cloned().collect::<TokenStream>()
    });
    items.flat_map(paths).collect()
}
