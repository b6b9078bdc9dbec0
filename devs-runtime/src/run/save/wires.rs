//! Tells one coupled model's wires from another's.

use crate::engine::structure::Inside;

/// Depends on which wires there are, and not on how the engine stores them.
pub(super) fn wiring_checksum(inside: &Inside<'_>) -> u64 {
    let mut sum = 0_u64;
    for route in inside.routes {
        let [from, to] = route.ends.map(|(child, port)| {
            format!("{}.{port}", child.map_or("self", |child| inside.fields[child].name))
        });
        let addresses = route.addresses.as_flattened().iter().enumerate();
        let addresses = String::from_iter(
            addresses.filter_map(|(part, address)| Some(format!(" {part}@{}", (*address)? as u8))),
        );
        let mut add = |places: &str| {
            let checksum = crc32fast::hash(format!("{from} {to} {places}{addresses}").as_bytes());
            // CRCs are linear, so that in a plain sum two crossed wires could cancel.
            sum = sum.wrapping_add(u64::from(checksum).pow(2));
        };
        match route.table {
            None => add("all"),
            Some(table) => inside.tables[table].for_each_wire(|[(a, i), (b, j)]| {
                add(&format!("{a} {i} {b} {j}"));
            }),
        }
    }
    sum
}
