//! No edit is lost, whatever happens to the server.

use pathlore_tests::{Project, Writers};

#[test]
fn sixteen_writers_on_two_processes_lose_nothing_to_sigkill() {
    let project = Project::linked();
    let writers = Writers::new(vec![project.serve(), project.serve()], 2000);
    writers.run(6, |time| writers.replace(time, "KILL", || project.serve()));
    writers.check_nothing_is_lost();
}
