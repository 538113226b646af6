import imaging  # type: ignore[import]  # it exists only in the build folder

print(imaging.Blur().describe())
print(imaging.Resize([640, 480]).describe())
print(imaging.Resize(size=(32, 32), filter=imaging.Resize.Filter.Nearest).describe())
