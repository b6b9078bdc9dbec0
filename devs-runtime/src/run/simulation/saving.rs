//! Taking a simulation apart into a snapshot, and putting one together.

use super::Simulation;
use crate::base::saved::{Values, path_in_snapshot};
use crate::engine::drivers::{Child, Single};
use crate::model::port::PortSet;
use crate::save::{
    Contents, Future, Record, Restorer, SaveError, Saveable, Saver, Snapshot, check_fit,
};
use crate::{Error, Model, Observer};
use rustc_hash::FxHashMap;

impl<M: Model, O: Observer> Simulation<M, O> {
    /// All that is needed to continue this run: see [`Snapshot`]. This changes nothing.
    ///
    /// # Errors
    ///
    /// If the run has not begun or has failed, if a field fails to serialise, or if a parameter
    /// may have changed unseen, as an `FnMut` closure that captures something can. Also if state
    /// would be restored as another variant of an untagged enum.
    pub fn snapshot(&self) -> Result<Snapshot, SaveError>
    where
        M: Saveable,
    {
        self.snapshot_trusting(&[])
    }

    /// As [`snapshot`](Self::snapshot), on your word that the run does not change these
    /// parameters. Each is a path such as `shop.arrivals.make_entity`, in which `*` is any text.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let step = 3;
    /// let mut sim = Simulation::new(FunctionGenerator::new(0, 1, move |last, _| last + step));
    /// sim.run_until(2)?;
    /// assert!(sim.snapshot().is_err());
    /// assert_eq!(sim.snapshot_trusting(&["successor"])?.time(), Time::new(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`snapshot`](Self::snapshot).
    pub fn snapshot_trusting(&self, parameters: &[&str]) -> Result<Snapshot, SaveError>
    where
        M: Saveable,
    {
        if !self.started {
            return Err(SaveError::new("cannot save a run that has not begun"));
        }
        if let Some(error) = &self.step.run.error {
            return Err(SaveError::new(format!("cannot save a run that has failed: {error}")));
        }
        let mut models = Saver::run(parameters, |saver| self.model.__save_model(saver))?;
        let mut clocks = FxHashMap::default();
        self.root.each_atomic(&self.model, |path, clock, _| {
            clocks.insert(path_in_snapshot(&path), (clock, self.step.run.rounding.get(path)));
        });
        for record in models.iter_mut().filter(|model| model.wires.is_none()) {
            let (clock, rounding) = clocks[&record.path];
            (record.clock, record.rounding) = (Some(clock.into()), rounding);
        }
        let inputs = self.ports.feeds.iter().map(|(time, inputs)| {
            let mut records = Saver::run(parameters, |saver| M::__save_inputs(inputs, saver))?;
            Ok((*time, records.swap_remove(0).state))
        });
        Ok(Snapshot(Contents {
            now: self.step.run.now,
            seed: self.step.run.seed,
            replication: self.step.run.replication,
            warm_up: self.warm_up.end,
            is_warming_up: self.warm_up.pending,
            none_is_settling: self.step.run.settle_was_not_called,
            inputs: inputs.collect::<Result<_, SaveError>>()?,
            models,
        }))
    }
}

impl<M: Saveable> Simulation<M> {
    pub(crate) fn restored(
        mut model: M,
        saved: &Contents,
        future: Option<Future>,
    ) -> Result<Self, SaveError> {
        Restorer::build_members(saved, |restorer| model.__restore_model(restorer))?;
        // Starting as the saved run did redoes whatever `start` works out from the parameters.
        let mut sim = Self::new(model).seed(saved.seed).replication(saved.replication);
        (sim.warm_up.end, sim.warm_up.pending) = (saved.warm_up, saved.is_warming_up);
        sim.observed(Self::resume).map_err(failed_start)?;
        let built = Saver::run(&["*"], |saver| sim.model.__save_model(saver))?;
        check_fit(&saved.models, &built)?;
        let fill = |model: &mut M, records: &[Record], future| {
            Restorer::run(records, saved, future, |restorer| model.__restore_model(restorer))
        };
        if saved.models.iter().zip(&built).all(|(saved, built)| saved.version == built.version) {
            fill(&mut sim.model, &saved.models, future)?;
        } else {
            // An upgrade may add or move random streams, so they branch only afterwards.
            fill(&mut sim.model, &saved.models, None)?;
            let upgraded = Saver::run(&["*"], |saver| sim.model.__save_model(saver))?;
            fill(&mut sim.model, &upgraded, future)?;
        }
        for (time, values) in &saved.inputs {
            sim.ports.feeds.insert(*time, read_inputs::<M>(values, saved, future)?);
        }
        sim.ports.find_next_feed();

        // A second start, with the saved clocks in place of the models' own `start`, fills the agendas.
        let run = &mut sim.step.run;
        let clocks =
            saved.models.iter().filter_map(|model| Some((model.path.clone(), model.clock?.into())));
        (run.resumed, run.atomic_models) = (clocks.collect(), 0);
        run.members = 0;
        run.measured_from = if saved.is_warming_up { crate::Time::ZERO } else { saved.warm_up };
        (sim.root, sim.started) = (Single::new(&sim.model), false);
        sim.resume().map_err(failed_start)?;

        let run = &mut sim.step.run;
        (run.now, run.resumed) = (saved.now, FxHashMap::default());
        (run.settle_was_not_called, run.survey.wires) =
            (saved.none_is_settling, FxHashMap::default());
        run.rounding = Default::default();
        let accounts: FxHashMap<_, _> =
            saved.models.iter().filter_map(|model| Some((&model.path, model.rounding?))).collect();
        sim.root.each_atomic(&sim.model, |path, _, _| {
            if let Some(account) = accounts.get(&path_in_snapshot(&path)) {
                *run.rounding.open(path) = *account;
                run.rounding.review(path, 0.0, saved.now);
            }
        });
        if let Some(Future { seed, replication }) = future {
            (run.seed, run.replication) = (seed, replication);
        }
        Ok(sim)
    }
}

fn failed_start(error: Error) -> SaveError {
    SaveError::new(format!("cannot restore into a model that fails to start: {error}"))
}

fn read_inputs<M: Saveable>(
    values: &Values,
    saved: &Contents,
    future: Option<Future>,
) -> Result<M::Inputs, SaveError> {
    let mut inputs = M::Inputs::empty();
    let ports = inputs.declared();
    if let Some(lost) = values.keys().find(|name| ports.iter().all(|port| port.name != *name)) {
        return Err(SaveError::new(format!("cannot restore `{lost}`: the root has no such input")));
    }
    let record = [Record { state: values.clone(), ..Record::default() }];
    Restorer::run(&record, saved, future, |restorer| M::__restore_inputs(&mut inputs, restorer))?;
    Ok(inputs)
}
