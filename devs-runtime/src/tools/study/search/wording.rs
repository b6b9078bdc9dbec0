//! A search's answer in words and tables, for the console and the report alike.

use super::Answer;
use super::answer::tightest;
use super::judgement::Reading;
use crate::base::wording::{grouped, rounded};
use crate::study::list::NAME;
use crate::study::table::{INCOMPLETE, interval, roughly};
use crate::study::{Results, Scenario};

/// The first row is the header.
pub(in crate::tools::study) type Table = Vec<Vec<String>>;

impl Answer {
    pub fn headline(&self) -> String {
        let title = |plan: &Scenario| {
            let settings = plan.settings();
            let name = plan.name().filter(|name| !name.is_empty());
            let rest = name.and_then(|name| settings.strip_prefix(&format!("{NAME}={name}, ")));
            name.zip(rest).map_or(settings.clone(), |(name, rest)| format!("{name} ({rest})"))
        };
        match self.best.as_ref().map(|best| title(&best.fresh)) {
            None => "No plan was shown to be feasible".to_owned(),
            Some(settings) if settings.is_empty() => "The only plan is feasible".to_owned(),
            Some(settings) if self.undecided.is_empty() => format!("The best plan: {settings}"),
            Some(settings) => format!("The best plan that was shown to be feasible: {settings}"),
        }
    }

    /// The objective and each constraint, by the fresh replications of the best plan.
    pub fn margins(&self) -> Table {
        let (Some(best), Some(objective)) = (&self.best, &self.goal.objective) else {
            return Table::new();
        };
        let verb = if objective.is_minimised { "minimise" } else { "maximise" };
        let value = text(Reading::of(&best.fresh, &objective.name));
        let mut rows = vec![
            ["goal", "mean ± 95%", "margin"].map(str::to_owned).into(),
            vec![format!("{verb} {}", objective.name), value, String::new()],
        ];
        rows.extend(self.goal.constraints.iter().map(|constraint| {
            let (reading, margin) = tightest(&best.fresh, constraint).unzip();
            let mut margin = roughly(margin.filter(|margin| margin.is_finite()));
            if let Some(Reading { name, period, .. }) = &reading {
                margin.extend((*name != constraint.name).then(|| format!(" in {name}")));
                margin.extend(period.map(|from| format!(" in the period from {from}")));
            }
            vec![constraint.to_string(), text(reading), margin]
        }));
        rows
    }

    /// The runners-up, by the replications of the search.
    pub fn others(&self, results: &Results) -> Table {
        if self.runners_up.is_empty() {
            return Table::new();
        }
        let first = &results.scenarios()[0];
        let is_new = |name: &str| !first.swept.iter().any(|(swept, _)| *swept == name);
        let objective = self.goal.objective.iter().filter(|it| is_new(&it.name));
        let constraints = self.goal.constraints.iter().filter(|it| is_new(&it.name));
        let mut header = Vec::from_iter(first.swept.iter().map(|(name, _)| (*name).to_owned()));
        header.extend(objective.clone().map(|it| it.name.clone()));
        header.extend(constraints.clone().map(|it| match it.is_of_every_period {
            true => format!("{} (worst period)", it.name),
            false => it.name.clone(),
        }));
        header.extend(["replications", "why not"].map(str::to_owned));
        let rows = self.runners_up.iter().map(|(index, reason)| {
            let one = &results.scenarios()[*index];
            let mut row = Vec::from_iter(one.swept.iter().map(|(_, value)| value.clone()));
            row.extend(objective.clone().map(|it| text(Reading::of(one, &it.name))));
            row.extend(constraints.clone().map(|it| text(tightest(one, it).unzip().0)));
            row.extend([grouped(one.replications()), reason.clone()]);
            row
        });
        std::iter::once(header).chain(rows).collect()
    }

    /// What the answer rests on.
    pub fn basis(&self, results: &Results) -> Vec<String> {
        let (plans, used) = (results.scenarios().len() as u64, results.scenarios().iter());
        let (plans, used) = (grouped(plans), grouped(used.map(Scenario::replications).sum()));
        let mut sentences = vec![format!("Plans searched: {plans}, in {used} replications.")];
        let Some(best) = &self.best else { return sentences };
        let fresh = grouped(best.fresh.replications());
        sentences[0] += &format!(" The best plan's figures are from {fresh} further ones.");
        let by = match best.tolerance {
            0.0 => String::new(),
            tolerance => format!(" by more than {}", roughly(Some(tolerance))),
        };
        let other = if self.undecided.is_empty() { "plan" } else { "decided plan" };
        let spare = self.goal.constraints.iter().map(|constraint| {
            roughly(Some(self.goal.tolerance(&constraint.name, constraint.limit)))
        });
        sentences.push(match &*Vec::from_iter(spare).join(" and ") {
            "" => format!("With 95% confidence, no {other} is better{by}."),
            spare => format!(
                "With 95% confidence it meets every constraint, and no {other} with a margin of \
                 {spare} or more is better{by}."
            ),
        });
        sentences
    }

    /// What should give the reader pause.
    pub fn warnings(&self) -> Vec<String> {
        let undecided = (!self.undecided.is_empty()).then(|| {
            format!(
                "Plans still undecided after {} replications: {}. They may be {}; raise \
                 `max-replications` or a `tolerance`.",
                grouped(self.most_replications),
                grouped(self.undecided.len() as u64),
                if self.best.is_some() { "better" } else { "feasible" },
            )
        });
        let missed = self.best.iter().flat_map(|best| {
            let is_missed =
                |it: &&_| tightest(&best.fresh, it).is_none_or(|(_, margin)| margin < 0.0);
            self.goal.constraints.iter().filter(is_missed)
        });
        let missed = missed.map(|constraint| {
            format!("The further replications do not bear out `{constraint}`; search again with more `replications`.")
        });
        undecided.into_iter().chain(missed).collect()
    }
}

fn text(reading: Option<Reading>) -> String {
    match reading {
        None => rounded(None),
        Some(Reading { estimate, is_incomplete: true, .. }) => {
            format!("{} ({INCOMPLETE})", roughly(estimate.mean()))
        }
        Some(Reading { estimate, is_exact: true, .. }) => rounded(estimate.mean()),
        Some(reading) => interval(reading.estimate),
    }
}
