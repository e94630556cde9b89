use crate::support::assert_close;
use loopscope::training::draws::Draws;
use loopscope::training::surrogate::benchmark::Function;
use loopscope::training::surrogate::line::{Line, STARTING_POINTS};
use loopscope::training::surrogate::{Acquisition, Forest, GaussianProcess, Kernel, Prediction};
use std::f64::consts::PI;

fn on_a_line(positions: impl IntoIterator<Item = f64>) -> Vec<Vec<f64>> {
    positions.into_iter().map(|x| vec![x]).collect()
}

/// With two points the values standardise to −1 and 1, and the 2 × 2 inverse can be written down.
#[test]
fn the_gaussian_process_matches_the_closed_form_for_two_points() {
    let kernel = Kernel { length: 4.0, noise: 0.01 };
    let matern = |distance: f64| {
        let u = 5f64.sqrt() * distance / kernel.length;
        (1.0 + u + u * u / 3.0) * (-u).exp()
    };
    let points = [vec![0.0, 1.0, 1.0, 1.0, 0.0], vec![3.0, 1.0, 1.0, 1.0, 4.0]];
    let process = GaussianProcess::fit(&points, &[10.0, 16.0], kernel).unwrap();
    let (diagonal, between) = (1.0 + kernel.noise, matern(5.0));
    let (variance, determinant) = (1.0 / (diagonal - between), diagonal * diagonal - between * between);
    assert_close(process.misfit(), variance.ln() + 0.5 * determinant.ln(), 1e-12);
    for (x, y) in [(0.0, 0.0), (3.0, 0.0), (1.5, 2.0), (-2.0, 7.0), (90.0, 90.0)] {
        let (first, second) = (matern(f64::hypot(x, y)), matern(f64::hypot(x - 3.0, y - 4.0)));
        let explained = (diagonal * (first * first + second * second) - 2.0 * between * first * second) / determinant;
        let found = process.predict(&[vec![x, 1.0, 1.0, 1.0, y]])[0];
        assert_close(found.mean, 13.0 + 3.0 * (second - first) * variance, 1e-12);
        assert_close(found.deviation, 3.0 * (variance * (1.0 - explained)).sqrt(), 1e-12);
    }
}

#[test]
fn the_chosen_kernel_tells_a_signal_from_noise() {
    let (points, mut draws) = (on_a_line((0..30).map(f64::from)), Draws::new(1, "test"));
    let smooth = Kernel::choose(&points, &Vec::from_iter(points.iter().map(|x| (x[0] / 9.0).sin())));
    let rough = Kernel::choose(&points, &Vec::from_iter(points.iter().map(|_| draws.normal())));
    assert_eq!((smooth.noise, rough.noise), (1e-4, 1.0));
}

#[test]
fn equal_points_and_equal_values_give_finite_predictions() {
    let (points, values) = (on_a_line([1.0; 6]), [7.0; 6]);
    let process = GaussianProcess::fit(&points, &values, Kernel::choose(&points, &values)).unwrap();
    let (forest, queries) = (Forest::fit(&points, &values, &mut Draws::new(1, "test")), on_a_line([1.0, 5.0]));
    for prediction in [process.predict(&queries), forest.predict(&queries)].concat() {
        assert_close(prediction.mean, 7.0, 1e-9);
        assert_close(Acquisition::ExpectedImprovement.worth(prediction, 7.0), 0.0, 1e-5);
    }
}

#[test]
fn the_forest_finds_a_step_and_is_sure_of_itself_far_away() {
    let points = Vec::from_iter((0..40).map(|index| vec![f64::from(index * 7 % 40), f64::from(index)]));
    let values = Vec::from_iter(points.iter().map(|point| if point[1] < 20.0 { 1.0 } else { 5.0 }));
    let found = Forest::fit(&points, &values, &mut Draws::new(1, "test")).predict(&[vec![9.0, 5.0], vec![9.0, 1e6]]);
    assert_eq!(found, [1.0, 5.0].map(|mean| Prediction { mean, deviation: 0.0 }));
}

#[test]
fn the_acquisitions_have_their_textbook_values() {
    let guess = Prediction { mean: 3.0, deviation: 2.0 };
    assert_close(Acquisition::ExpectedImprovement.worth(guess, 3.0), 2.0 * 0.398_942_280, 1e-8);
    assert_close(Acquisition::ExpectedImprovement.worth(guess, 5.0), 2.0 * (0.841_344_746 + 0.241_970_725), 1e-8);
    assert_close(Acquisition::LowerConfidenceBound.worth(guess, 5.0), 1.0, 1e-12);
}

#[test]
fn the_test_functions_have_their_known_minima() {
    for (x, y) in [(-PI, 12.275), (PI, 2.275), (9.424_78, 2.475)] {
        assert_close(Function::Branin.regret(&[(x + 5.0) / 15.0, y / 15.0]), 0.0, 1e-5);
    }
    assert_close(
        Function::Hartmann6.regret(&[0.201_69, 0.150_011, 0.476_874, 0.275_332, 0.311_652, 0.6573]),
        0.0,
        1e-5,
    );
}

#[test]
fn far_from_the_points_the_forests_band_holds_less_of_the_truth() {
    let coverage = |seed| {
        Line::new(seed)
            .guesses(&STARTING_POINTS, Acquisition::default())
            .unwrap()
            .map(|guess| guess.far_coverage.unwrap())
    };
    let [process, forest] = (1..=20).map(coverage).fold([0, 0], |sum, each| [sum[0] + each[0], sum[1] + each[1]]);
    assert!(process / 20 >= 70 && forest / 20 <= 55, "{process} and {forest}");
}
