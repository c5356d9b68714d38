# What a climatologist would run in R in place of mapstations or ordinarykriging, on all cores.
# Rscript mapping_peers.R spline|kriging TABLE.csv COLUMN DEM.tif OUTPUT.tif
suppressMessages(library(terra))
arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[2])
rows$value <- rows[[arguments[3]]]
rows <- rows[is.finite(rows$value), ]
dem <- rast(arguments[4])
centre <- colMeans(rows[c("lon", "lat")])

# Kilometres, in which a height counts a hundredfold.
kilometres <- function(lon, lat, metres) {
  data.frame(east = (lon - centre[1]) * 111.2 * cospi(centre[2] / 180), north = (lat - centre[2]) * 111.2, up = metres / 10)
}
cells <- kilometres(crds(dem, na.rm = FALSE)[, 1], crds(dem, na.rm = FALSE)[, 2], values(dem)[, 1])

# The map, followed by the squared errors of each fold's stations.
spline <- function(day) {
  at <- as.matrix(kilometres(day$lon, day$lat, day$elevation))
  from <- function(used, to) {
    fit <- fields::Tps(at[used, ], day$value[used], scale.type = "unscaled", give.warnings = FALSE)
    as.vector(predict(fit, to))
  }
  errors <- lapply(unique(day$fold), function(k) from(day$fold != k, at[day$fold == k, , drop = FALSE]) - day$value[day$fold == k])
  list(map = from(TRUE, as.matrix(cells)), squares = unlist(errors)^2)
}

kriging <- function(day) {
  points <- cbind(kilometres(day$lon, day$lat, 0), value = day$value)
  points <- points[!duplicated(points[1:2]), ]
  binned <- gstat::variogram(value ~ 1, ~ east + north, points)
  shape <- suppressWarnings(gstat::fit.variogram(binned, gstat::vgm(c("Sph", "Exp", "Gau"))))
  list(map = gstat::krige(value ~ 1, ~ east + north, points, cells, shape, debug.level = 0)$var1.pred)
}

invisible(suppressMessages(loadNamespace(if (arguments[1] == "spline") "fields" else "gstat")))
found <- parallel::mclapply(split(rows, rows$date), get(arguments[1]), mc.cores = parallel::detectCores())
maps <- rast(dem, nlyrs = length(found), vals = vapply(found, `[[`, numeric(ncell(dem)), "map"))
writeRaster(maps, arguments[5], overwrite = TRUE)
if (arguments[1] == "spline") cat(sqrt(mean(unlist(lapply(found, `[[`, "squares")))))
