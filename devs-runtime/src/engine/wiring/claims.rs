//! Checks that a port joined by `<->` is in no other wire.

use super::wire_end::{Address, NamedChildren, WireEnd};

/// A use of a port that some `<->` mentions.
pub(super) struct Claim {
    pub address: Address,
    pub end: WireEnd,
    pub exclusive: bool,
    pub wire: &'static str,
}

pub(super) fn shared_exclusive_port(
    mut claims: Vec<Claim>,
    named: &NamedChildren,
) -> Option<String> {
    let port = |claim: &Claim| (claim.address, claim.end.child, claim.end.port);
    claims.sort_by_key(|claim| (port(claim), !claim.exclusive));
    let pair =
        claims.windows(2).find(|pair| pair[0].exclusive && port(&pair[0]) == port(&pair[1]))?;
    Some(format!(
        "`{}` is joined by `{}`, so it cannot also be in `{}`: `<->` is exclusive",
        pair[0].end.describe(pair[0].address, named),
        pair[0].wire,
        pair[1].wire,
    ))
}
