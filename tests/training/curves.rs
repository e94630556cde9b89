use crate::support::assert_close;
use loopscope::training::curve::{Curve, Family, Forecast, epoch_of};
use loopscope::training::least_squares::LeastSquares;
use loopscope::training::study::curves::{CASES, error};

const WORKED: Curve = Curve([0.1, 1.25, 0.2]);

#[test]
fn the_worked_curve_ends_at_epoch_88() {
    assert_eq!(WORKED.last_epoch(), 88);
}

#[test]
fn normalised_performance_is_the_share_of_the_whole_drop() {
    let share = (WORKED.loss(0.0) - WORKED.loss(10.0)) / (WORKED.loss(0.0) - WORKED.loss(88.0));
    assert_close(WORKED.quality(10.0, 88.0), share, 1e-12);
    assert_eq!([0.0, 88.0, 200.0].map(|epoch| WORKED.quality(epoch, 88.0)), [0.0, 1.0, 1.0]);
}

#[test]
fn clean_readings_give_the_curve_back() {
    let forecast = Forecast::from_readings(&Vec::from_iter((0..180).map(|index| WORKED.loss(epoch_of(index)))));
    assert_close(forecast.last_epoch, 88.0, 1.0);
    forecast.curve.0.into_iter().zip(WORKED.0).for_each(|(found, wanted)| assert_close(found, wanted, 0.01));
}

#[test]
fn a_forecast_is_never_in_the_past() {
    let rising = Vec::from_iter((0..=50).map(|index| 1.0 + epoch_of(index)));
    assert_eq!([vec![0.5; 51], rising].map(|readings| Forecast::from_readings(&readings).last_epoch), [5.0, 5.0]);
}

#[test]
fn least_squares_holds_a_weight_at_zero_sooner_than_let_it_go_negative() {
    let fit =
        |values: [f64; 3]| LeastSquares::new([0.0, 1.0, 2.0].into_iter().map(|x| [x, 1.0]).zip(values)).non_negative();
    for (values, wanted) in [
        ([1.0, 3.0, 5.0], [2.0, 1.0]),
        ([5.0, 3.0, 1.0], [0.0, 3.0]),
        ([-1.0, 1.0, 3.0], [1.4, 0.0]),
        ([-1.0; 3], [0.0; 2]),
    ] {
        fit(values).into_iter().zip(wanted).for_each(|(found, wanted)| assert_close(found, wanted, 1e-12));
    }
}

#[test]
fn the_forecast_settles_for_the_right_family_and_not_for_a_wrong_one() {
    for (percent, most) in [(10, 10.0), (20, 3.5), (30, 2.0)] {
        assert!(error(CASES[0], percent, 1..=4).median <= most, "at {percent}%");
    }
    assert!(error((Family::Exponential, 0.02), 30, 1..=1).median > 25.0);
}
