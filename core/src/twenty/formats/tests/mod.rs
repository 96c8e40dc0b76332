mod nested;
mod round_trips;
mod tables;
mod trees;

#[track_caller]
fn check_refused(cases: &[(&str, &str)]) {
    for (file, wanted) in cases {
        let message = super::read(file, None).expect_err(file).to_string();
        assert!(message.starts_with(wanted), "{file:.200} gave {message:?}");
    }
}
