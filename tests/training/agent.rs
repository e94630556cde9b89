use crate::support::assert_close;
use loopscope::training::agent::{
    Agent, Episode, GPUS, Job, Load, MOST_GPUS_PER_JOB, Network, Play, Rule, Seen, Senses, Slot, WEIGHTS,
};
use loopscope::training::draws::Draws;
use loopscope::training::stats::{percent_above, quantile};
use loopscope::training::study::agent::{TestSet, train};

fn jobs(count: usize) -> Vec<Job> {
    let mut draws = Draws::new(1, "test");
    (0..count).map(|_| Job::draw(&mut draws)).collect()
}

fn seen(jobs: &[Job]) -> Vec<Seen<'_>> {
    jobs.iter().enumerate().map(|(index, job)| Seen { encoding: &job.encoding, epochs: 3.0 * index as f64 }).collect()
}

#[test]
fn the_policy_gradient_matches_finite_differences() {
    let jobs = jobs(4);
    // Job 1 reaches its limit on the way, and drops out of the softmax.
    let choices = [1, 1, 0, 1, 1, 2, 1, 1, 1, 1, 3, 0, 0, 2, 3, 0];
    let replay = |agent: &Agent| {
        let (mut turns, mut log_probability) = (choices.into_iter(), 0.0);
        let (_, gradient) = agent.explore(&seen(&jobs), |odds| {
            let chosen = turns.next().unwrap();
            log_probability += (odds[chosen] / odds.iter().sum::<f64>()).ln();
            chosen
        });
        (log_probability, gradient)
    };
    assert_eq!(WEIGHTS, 225);
    for senses in Senses::ALL {
        let agent = Agent::new(Network::random(&mut Draws::new(1, "weights")), senses, &jobs);
        let gradient = replay(&agent).1.0;
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-4).count() > 60);
        for (index, slope) in gradient.into_iter().enumerate() {
            let nudged = |by: f64| {
                let mut agent = agent.clone();
                agent.network.0[index] += by;
                replay(&agent).0
            };
            assert_close(slope, (nudged(1e-6) - nudged(-1e-6)) / 2e-6, 1e-6);
        }
    }
}

#[test]
fn the_four_timing_numbers_predict_a_size_that_was_never_timed() {
    let errors =
        Vec::from_iter(jobs(100).iter().map(|job| percent_above(job.encoding.seconds(8), job.seconds(8, 0)).abs()));
    assert!((3.0..10.0).contains(&quantile(&errors, 0.5)));
}

#[test]
fn every_rule_keeps_within_the_gpus_and_finishes_the_jobs() {
    let episode = Episode::unseen(0, Load::Usual);
    for rule in Rule::ALL {
        let play = episode.play(|jobs| {
            let shares = rule.share(jobs);
            assert!(shares.iter().sum::<u8>() <= GPUS);
            for (job, &gpus) in jobs.iter().zip(&shares).filter(|&(_, &gpus)| gpus > 0) {
                assert!(gpus <= MOST_GPUS_PER_JOB && job.encoding.seconds(gpus) < job.encoding.seconds(gpus - 1));
            }
            shares
        });
        assert_close(play.slots.iter().map(|slot| slot.reward).sum(), 20.0, 1e-9);
    }
}

#[test]
fn with_more_jobs_than_gpus_each_rule_has_its_favourites() {
    let jobs = jobs(20);
    let mut seen = seen(&jobs);
    let one_each = [vec![1; 16], vec![0; 4]].concat();
    assert_eq!([Rule::FairShare, Rule::Optimus].map(|rule| rule.share(&seen)), [one_each.clone(), one_each]);
    seen.reverse();
    let [fifo, slaq] = [Rule::Fifo, Rule::Slaq].map(|rule| rule.share(&seen));
    assert!(fifo[0] > 0 && fifo[19] == 0, "{fifo:?}");
    assert!(slaq[0] == 0 && slaq[19] > 0, "{slaq:?}");
}

#[test]
fn a_score_adds_up_what_is_missing_after_each_slot() {
    let slots = [0.5, 0.95, 1.0].map(|quality| Slot { jobs: vec![(0, 1, quality)], reward: 0.0 });
    let score = Play { slots: slots.into() }.score();
    assert_close(score.quality_delay, 0.55 / 20.0, 1e-12);
    assert_eq!((score.time_to_good, score.completion_time), (2.0 / 20.0, 3.0 / 20.0));
}

#[test]
fn a_few_updates_take_the_agent_past_fair_share() {
    let tests = TestSet::new(Load::Usual, 8);
    let [fifo, fair, slaq] = [Rule::Fifo, Rule::FairShare, Rule::Slaq].map(|rule| tests.rule(rule).quality_delay);
    let trained = tests.agent(&train(1, Senses::Encoding, 20)).quality_delay;
    assert!(slaq < trained && trained < fair && fair < fifo, "{slaq} {trained} {fair} {fifo}");
}
