//! The language identifier as a library: no engine and no log file.
//!
//!     cargo run --release --example identify -- "Wo ist der Bahnhof?" "merci beaucoup"

use parlor_core::lang::Identifier;

fn main() {
    let identifier = Identifier::shipped();
    for text in std::env::args().skip(1) {
        let verdict = identifier.identify(&text);
        println!("{} {:.2}", verdict.code(), verdict.confidence);
    }
}
