fn main() {
    // `include_dir!` cannot tell cargo about files that are added or removed.
    println!("cargo::rerun-if-changed=../../../assets/sites");
    println!("cargo::rerun-if-changed=../../../assets/suites");
    println!("cargo::rerun-if-changed=../../../knowledge");
}
