//! `study.txt`: the settings that a folder's results belong to.

use super::parameters::join;
use super::plan::Plan;

const FORMAT: u32 = 2;

pub(super) fn text(plan: &Plan) -> String {
    let Plan { until, warm_up, seed, replications, .. } = plan;
    let mut text = format!(
        "devs study format {FORMAT}\nuntil {until}\nwarm-up {warm_up}\nseed {seed}\n\
         replications {replications}\nmax-replications {}\n",
        plan.most_replications()
    );
    for parameter in &plan.parameters {
        let values = join(&parameter.values).replace('\n', r"\n");
        text += &format!("parameter {} {values}\n", parameter.name);
    }
    for row in plan.list.iter().flat_map(|list| &list.rows) {
        let values = row.places.iter().map(|(&number, &place)| {
            let parameter = &plan.parameters[number];
            format!(" {}={:?}", parameter.name, parameter.values[place])
        });
        let name = row.name.iter().map(|name| format!(" {name:?}"));
        text += &format!("scenario{}\n", String::from_iter(name.chain(values)));
    }
    for (flag, value) in plan.goal.flags() {
        text += &format!("{flag} {}\n", value.replace('\n', r"\n"));
    }
    for (statistic, precision) in &plan.precisions {
        text += &format!("precision {statistic} {precision}\n");
    }
    text
}

/// Describes the first line that differs. Format 1 has the same settings, written in the same way.
pub(super) fn difference(theirs: &str, ours: &str) -> Option<String> {
    let (mut theirs, mut ours) = (theirs.lines(), ours.lines());
    let quoted = |line: Option<&str>| line.map_or("nothing".to_owned(), |line| format!("`{line}`"));
    loop {
        match (theirs.next(), ours.next()) {
            (None, None) => return None,
            (theirs, ours) if theirs == ours => {}
            (Some("devs study format 1"), Some(ours)) if ours.starts_with("devs study format") => {}
            (theirs, ours) => {
                return Some(format!("it has {} where this has {}", quoted(theirs), quoted(ours)));
            }
        }
    }
}
