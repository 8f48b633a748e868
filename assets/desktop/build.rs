//! Gives the Windows program its icon and manifest.

fn main() {
    println!("cargo::rerun-if-changed=assets/desktop");
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon("assets/desktop/kindred.ico").set_manifest_file("assets/desktop/kindred.manifest");
        // The game runs without them, so a missing resource compiler is no reason to stop.
        if let Err(error) = resource.compile() {
            println!("cargo::warning=no icon: {error}");
        }
    }
}
