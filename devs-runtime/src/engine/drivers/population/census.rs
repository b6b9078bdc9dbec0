//! A population as reports and outlines see it.

use super::{Population, PopulationRunner};
use crate::engine::Visitor;
use crate::engine::drivers::{AnyAtomic, Clock, Slot};
use crate::engine::structure::{Chosen, Field, Inside, ListField, Outline, Summary};
use crate::model::port::{Declared, Port, PortSet};
use crate::stats::{Period, Pooled, Report, Reporter, StatisticView};
use crate::{Bag, BagArray, Message, Model, Path, Standstill};

/// Reports for a whole population, as one atomic model would.
pub(super) struct Census<'a, M: Model, T> {
    pub population: &'a Population<M, T>,
    pub slots: &'a [Slot<M>],
}

impl<M: Model, T> AnyAtomic for Census<'_, M, T> {
    fn statistics(&self, view: &mut StatisticView<'_>) {
        view("size", "Living members", &self.population.size);
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        let (mut all, Period { from, to }) = (self.population.gone.clone(), report.period());
        for (place, origin) in self.population.living() {
            let life = Period { from: from.max(origin.time), to };
            let own = Report::of_member(life, report.is_interim());
            pool_member(&mut all, &self.slots[place], &self.population.models[place], own);
        }
        all.report(report);
    }

    fn at_standstill(&self, _: &mut Standstill) {}
}

/// Adds what a member writes into a `report` of its own life.
#[inline]
pub(super) fn pool_member<M: Model>(
    pooled: &mut Pooled,
    slot: &Slot<M>,
    model: &M,
    mut report: Report,
) {
    slot.walk(
        model,
        &Path::root(&"").child(&Pooled::ANY_MEMBER),
        &mut Reporting(&mut report, |_: &mut Report| {}),
    );
    pooled.add(&mut report);
}

/// Has each model write its part of a report, and shows the report to `F` after each.
pub(crate) struct Reporting<'a, F>(pub &'a mut Report, pub F);

impl<F: FnMut(&mut Report)> Visitor for Reporting<'_, F> {
    #[inline]
    fn visit(&mut self, path: Path<'_>, _: Clock, model: &dyn AnyAtomic) {
        let mut reporter = Reporter::new(self.0, path);
        model.statistics(&mut |field, _, statistic| statistic.report(field, &mut reporter));
        model.add_to_report(&mut reporter);
        self.1(self.0);
    }

    fn enters_population(&mut self, _: usize) -> bool {
        false
    }
}

/// The wires are the same for every member, so one model with their ports stands for them all.
impl<M: Model, T> Outline for Population<M, T> {
    fn type_name(&self) -> &'static str {
        M::__NAME
    }

    fn ports(&self) -> [Vec<Declared>; 2] {
        let mut inputs = M::Inputs::empty().declared();
        inputs.push(Bag::<T>::default().declared("add", false));
        inputs.push(BagArray::<()>::default().declared("remove", true));
        [inputs, M::Outputs::empty().declared()]
    }

    fn summary(&self) -> Summary {
        // Any member may ask about its wires.
        Summary { has_wires_field: true, ..Summary::default() }
    }

    fn inside(&self) -> Option<Inside<'_>> {
        None
    }

    fn chosen(&self) -> Option<Chosen<'_>> {
        None
    }

    fn population(&self) -> Option<Field<'_>> {
        Some(Field::new("", true, &self.models))
    }
}

impl<M: Model, T: Message> ListField for PopulationRunner<M, T> {
    fn list<'a>(name: &'static str, population: &'a Population<M, T>) -> Field<'a> {
        Field { member: Box::new(|_| population), len: 1, ..Field::new::<M>(name, false, &[]) }
    }
}
