# Installation and release archives.
