//! Replacing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// A file being written. Dropped before [`Self::commit`], it leaves the old one as it was.
pub struct Replacement {
    writer: BufWriter<File>,
    /// Absent for a device or a pipe, which is written directly.
    pending: Option<(NamedTempFile, PathBuf)>,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let (file, pending) = match stand_in(path)? {
            Some((temporary, target)) => (temporary.as_file().try_clone()?, Some((temporary, target))),
            None => (File::options().append(true).open(path)?, None),
        };
        Ok(Self { writer: BufWriter::with_capacity(256 << 10, file), pending })
    }

    /// Finds out now whether [`Self::begin`] will work later, and leaves nothing behind.
    pub fn check(path: &Path) -> io::Result<()> {
        stand_in(path).map(drop)
    }

    /// Waits until the disk has the new file, and puts it in place.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some((temporary, _)) = &self.pending {
            temporary.as_file().sync_all()?;
        }
        self.put_in_place()
    }

    /// Replaces a small file without waiting for the disk, for callers that must not stall.
    pub fn write_quickly(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::begin(path)?;
        file.write_all(bytes)?;
        file.put_in_place()
    }

    fn put_in_place(self) -> io::Result<()> {
        drop(self.writer.into_inner()?);
        self.pending.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target).map(drop)?))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A temporary file beside the real target of `path`, with that file's permissions.
fn stand_in(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let (target, old) = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
        // `/dev/stdout` is a stream even when it leads to a file.
        Ok(old)
            if !old.is_file()
                || ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream)) =>
        {
            return Ok(None);
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(old) => (fs::canonicalize(path)?, Some(old)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            // A link to a file that does not exist yet is followed too.
            let target = fs::read_link(path).map_or(path.into(), |target| path.with_file_name("").join(target));
            (std::path::absolute(target)?, None)
        }
        Err(error) => return Err(error),
    };
    let folder =
        target.parent().filter(|folder| folder.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator));
    let folder = folder.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "its folder does not exist"))?;
    // Made like any new file, since tempfile's own are private to their owner.
    let temporary = tempfile::Builder::new().prefix(".kindred-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((temporary, target)))
}
