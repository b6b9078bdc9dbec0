//! Snapshots on disk: in another process, from the first release, and damaged.

use crate::continuing::Desk;
use crate::support::lines;
use crate::works::Works;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use devs_runtime::save::Saveable;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const FIXTURE: &str = "tests/control/fixtures/format-1.ron";

coupled! {
    struct Bank() {
        #[output] done: u32,
        jobs: TableGenerator<u32> = TableGenerator::new([(1, 6), (2, 9), (3, 5), (4, 2), (15, 8)]),
        tellers: Server<u32> = Server::new_with(2, |work: &u32, _| *work),
    }
    wires {
        jobs.output -> tellers.input;
        tellers.output -> self.done;
    }
}

fn ran<M: Saveable>(model: M, until: f64) -> Simulation<M> {
    let mut sim = Simulation::new(model).seed(41);
    sim.run_until(until).unwrap();
    sim
}

fn works(until: f64) -> Simulation<Works> {
    let mut sim = ran(Works::new(), until);
    sim.feed(30, |input| input.request.push(3)).unwrap();
    sim
}

#[track_caller]
fn same_sequel<M: Saveable>(unbroken: Simulation<M>, file: &Path, model: M, end: u32) {
    let restored = Snapshot::load(file).unwrap().restore(model).unwrap();
    let [expected, got] = [unbroken, restored].map(|sim| {
        let mut sim = sim.observe(Trace::new());
        sim.run_until(end).unwrap();
        (lines(sim.observer()), sim.report())
    });
    assert!(expected.0.len() > 100);
    assert!(expected == got);
}

/// Runs itself again, as the process that saves.
#[test]
fn another_process_continues_the_run() {
    if let Some(folder) = env::var_os("SAVE_IN") {
        env::set_current_dir(folder).unwrap();
        ran(Bank::new(), 8.5).snapshot().unwrap().save("bank").unwrap();
        ran(Desk::new(1, 1.5), 200.0).snapshot().unwrap().save("desk").unwrap();
        return works(13.0).snapshot().unwrap().save("works").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let mut saver = Command::new(env::current_exe().unwrap());
    saver.args(["--exact", "files::another_process_continues_the_run"]);
    assert!(saver.env("SAVE_IN", folder.path()).output().unwrap().status.success());
    let file = |name| folder.path().join(name);

    let bank = Snapshot::load(file("bank")).unwrap().restore(Bank::new()).unwrap();
    let mut bank = bank.record_outputs();
    assert_eq!(bank.now(), Time::new(8.5));
    assert_eq!((bank.model().tellers.in_service(), bank.model().tellers.waiting()), (2, 1));
    bank.run_until(25).unwrap();
    let departures: Vec<_> = bank.outputs(|out| &out.done).iter().map(|(time, _)| *time).collect();
    assert_eq!(departures, [11, 12, 13, 23].map(Time::new));
    assert_eq!(bank.report().get("tellers.queue.mean"), Some(0.44));
    assert_eq!(bank.report().get("tellers.utilisation.mean"), Some(0.6));

    same_sequel(ran(Desk::new(1, 1.5), 200.0), &file("desk"), Desk::new(1, 1.5), 500);
    same_sequel(works(13.0), &file("works"), Works::new(), 50);
}

/// Users have such files. If this fails, make the library read the fixture; do not save it anew.
#[test]
fn a_file_of_format_1_still_opens() {
    same_sequel(works(21.0), Path::new(FIXTURE), Works::new(), 60);
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.ron");
    let refusal = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Snapshot::load(&path).unwrap_err().to_string()
    };
    let whole = fs::read(FIXTURE).unwrap();
    let places = || (0..70).chain((70..whole.len()).step_by(499)).chain([whole.len() - 1]);
    for place in places() {
        assert!(refusal(&whole[..place]).contains("it is truncated"), "{place}");
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        let refusal = refusal(&flipped);
        assert!(place < 70 || refusal.ends_with("it is corrupt: its checksum does not match"));
    }
    assert!(refusal(&[&whole[..], b" "].concat()).contains("it is corrupt"));
    assert!(refusal(b"time,rate\n").ends_with("run.ron: it is not a snapshot"));
    let later = refusal(b"// devs snapshot format 2\n");
    assert!(later.ends_with("it has format \"2\", and this release reads 1"), "{later}");
}

#[test]
fn saving_replaces_a_file_and_a_failure_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (file, taken) = (folder.path().join("run.ron"), folder.path().join("taken"));
    fs::create_dir(&taken).unwrap();
    for time in [20.0, 3.0] {
        let snapshot = ran(Bank::new(), time).snapshot().unwrap();
        snapshot.save(&file).unwrap();
        assert_eq!(Snapshot::load(&file).unwrap().time(), Time::new(time));
        assert!(snapshot.save(&taken).unwrap_err().to_string().starts_with("cannot write"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_file_with_windows_line_ends_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.ron");
    let text = fs::read_to_string(FIXTURE).unwrap().replace('\n', "\r\n");
    fs::write(&path, &text).unwrap();
    same_sequel(works(21.0), &path, Works::new(), 60);
    fs::write(&path, text.replace("seed: 41", "seed: 42")).unwrap();
    assert!(Snapshot::load(&path).unwrap_err().to_string().ends_with("checksum does not match"));
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (path, ordinary) = (folder.path().join("run.ron"), folder.path().join("ordinary"));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let snapshot = ran(Bank::new(), 3.0).snapshot().unwrap();
    snapshot.save(&path).unwrap();
    fs::write(&ordinary, "").unwrap();
    assert_eq!(mode(&path), mode(&ordinary));
    for chosen in [0o600, 0o666] {
        fs::set_permissions(&path, fs::Permissions::from_mode(chosen)).unwrap();
        snapshot.save(&path).unwrap();
        assert_eq!(mode(&path), chosen);
    }
}

/// Runs itself again under a limit on the size of files, at which the system kills it.
#[test]
#[cfg(target_os = "linux")]
fn a_kill_during_a_save_leaves_the_folder_as_it_was() {
    use std::os::unix::process::ExitStatusExt;

    if env::var_os("BE_KILLED").is_some() {
        return works(13.0).snapshot().unwrap().save("run.ron").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.ron"), "earlier").unwrap();
    let mut saver = Command::new("sh");
    saver.args(["-c", "ulimit -c 0; ulimit -f 8; exec \"$0\" a_kill_during_a_save"]);
    saver.arg(env::current_exe().unwrap()).env("BE_KILLED", "").current_dir(folder.path());
    assert!(saver.output().unwrap().status.signal().is_some());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("run.ron")).unwrap(), "earlier");
}

#[test]
fn generators_in_the_first_format_learn_their_next_output_from_their_saved_clocks() {
    let sim = Snapshot::load(FIXTURE).unwrap().restore(Works::new()).unwrap();
    let Works { sources, flow, .. } = sim.model();
    assert_eq!(sources.constant.next_output(), Time::new(24));
    assert_eq!(sources.bulk.next_output(), Time::NEVER);
    assert_eq!(sources.table.next_output(), Time::new(22));
    assert_eq!(flow.arrivals.next_output(), Time::new(21.898027699));
}
